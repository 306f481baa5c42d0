// The files that the visitor has dropped or chosen. They never leave the browser.
import { Solid2dError, type FileSource } from 'solid2d';

/** A path, and how to get its file. A dropped file is opened afresh each time, so it can be saved and loaded again. */
export type GivenFile = [string, () => Promise<File>];

/** From the most to the least likely to be the level. */
const mapEndings = ['.world', '.ldtk', '.tmx', '.tmj', '.json', '.xml'];

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function mapsAmong(paths: Iterable<string>): string[] {
  const sorted = [...paths].filter((path) => !nameOf(path).startsWith('._')).sort();
  return mapEndings.flatMap((ending) => sorted.filter((path) => path.toLowerCase().endsWith(ending)));
}

/** How many names at their ends two paths share. */
function sharedNames(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.toLowerCase().split('/').reverse());
  const differs = first.findIndex((name, i) => name !== second[i]);
  return differs < 0 ? first.length : differs;
}

interface Entry {
  path: string;
  open: () => Promise<File>;
  /** Files that came together have the same number. */
  drop: number;
}

/** The files of one level, or of one game. */
export class OwnFiles implements FileSource {
  /** The paths that have been asked for and found. */
  readonly used = new Set<string>();
  readonly #entries: Map<string, Entry>;
  readonly #byName = new Map<string, Entry[]>();
  readonly #drop: number;
  #map: Entry | undefined;

  constructor(given: readonly GivenFile[] = [], earlier?: OwnFiles) {
    this.#drop = earlier ? earlier.#drop + 1 : 0;
    this.#entries = new Map(earlier && earlier.#entries);
    for (const [path, open] of given) {
      // A file that comes again by itself has lost its folder.
      const namesakes = path === nameOf(path) && earlier ? (earlier.#byName.get(path.toLowerCase()) ?? []) : [];
      const place = namesakes.length === 1 ? namesakes[0].path : path;
      this.#entries.set(place, { path: place, open, drop: this.#drop });
    }
    for (const entry of this.#entries.values()) {
      const name = nameOf(entry.path).toLowerCase();
      this.#byName.set(name, [...(this.#byName.get(name) ?? []), entry]);
    }
  }

  get paths(): string[] {
    return [...this.#entries.keys()];
  }

  /** Those of the last drop. */
  get latest(): string[] {
    return [...this.#entries.values()].filter(({ drop }) => drop === this.#drop).map(({ path }) => path);
  }

  /** Those that the map uses, and that came before it did. */
  get leftOver(): string[] {
    return [...this.used].filter((path) => (this.#entries.get(path)?.drop ?? 0) < (this.#map?.drop ?? 0));
  }

  /** To be called before a map is loaded. */
  begin(map: string): void {
    this.#map = this.#entries.get(map);
    this.used.clear();
  }

  async read(path: string): Promise<ArrayBuffer | undefined> {
    try {
      return await (await this.#find(path)?.open())?.arrayBuffer();
    } catch {
      throw new Solid2dError(
        'badData',
        'has been saved again or moved since you chose it. Choose it again, or drop it',
      );
    }
  }

  list(folder: string): string[] {
    return this.paths.filter((path) => path === folder + nameOf(path)).map(nameOf);
  }

  exists(path: string): boolean {
    return this.#find(path) !== undefined;
  }

  /** Within one dropped folder a path must be right. Between drops, or loose files, the folders are lost. */
  #find(path: string): Entry | undefined {
    const map = this.#map;
    const topOf = (each: string) => each.slice(0, each.indexOf('/') + 1);
    const mayBeIt = (entry: Entry) =>
      entry.path.toLowerCase() === path.toLowerCase() ||
      !map ||
      [entry.path, map.path].some((each) => each === nameOf(each)) ||
      topOf(entry.path) !== topOf(map.path);
    const namesakes = (this.#byName.get(nameOf(path).toLowerCase()) ?? []).filter(mayBeIt);
    const likeliest = namesakes.sort(
      (a, b) => sharedNames(b.path, path) - sharedNames(a.path, path) || b.drop - a.drop,
    );
    const found = this.#entries.get(path) ?? likeliest.at(0);
    if (found) {
      this.used.add(found.path);
    }
    return found;
  }
}

export function chosenFile(file: File): GivenFile {
  return [file.name, () => Promise.resolve(file)];
}

async function filesUnder(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), open]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: GivenFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) {
      return found.flat();
    }
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const each = [...items].map(async (item): Promise<GivenFile[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : file ? [chosenFile(file)] : [];
  });
  return (await Promise.all(each)).flat();
}
