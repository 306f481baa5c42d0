// The files that the visitor has dropped or chosen. They never leave the browser.
import type { FileSource } from 'solid2d';

/** From the most to the least likely to be the level. */
const mapEndings = ['.world', '.ldtk', '.tmx', '.tmj', '.json', '.xml'];

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function mapsAmong(paths: Iterable<string>): string[] {
  const sorted = [...paths].filter((path) => !nameOf(path).startsWith('._')).sort();
  return mapEndings.flatMap((ending) => sorted.filter((path) => path.toLowerCase().endsWith(ending)));
}

export class OwnFiles implements FileSource {
  readonly byPath = new Map<string, File>();

  /** Files that are dropped one by one have lost their folders, so a name alone will do. */
  find(path: string): File | undefined {
    const name = nameOf(path).toLowerCase();
    return this.byPath.get(path) ?? [...this.byPath.values()].findLast((file) => file.name.toLowerCase() === name);
  }

  read(path: string): Promise<ArrayBuffer> | undefined {
    return this.find(path)?.arrayBuffer();
  }

  list(folder: string): string[] {
    return [...this.byPath.keys()].filter((path) => path === folder + nameOf(path)).map(nameOf);
  }

  exists(path: string): boolean {
    return this.find(path) !== undefined;
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) {
      return found.flat();
    }
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<[string, File][]> {
  const each = [...items].map(async (item): Promise<[string, File][]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : file ? [[file.name, file]] : [];
  });
  return (await Promise.all(each)).flat();
}
