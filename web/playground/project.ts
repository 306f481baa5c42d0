// A map, its files, and all that the visitor has chosen for it.
import { loadLevel, type FileSource, type Level, type LevelOptions } from 'solid2d';
import { Art } from './art.js';
import { mapsAmong, nameOf, OwnFiles, type GivenFile } from './own_files.js';
import { Rules } from './rules.js';
import { Tuning } from './tuner.js';

export interface Project {
  readonly files: FileSource;
  readonly map: string;
  /** One of the map's levels, or empty for its default. */
  readonly level: string;
  readonly rules: Rules;
  /** The rules file that the visitor gave or the level names, as it was read. Paths in it start from its folder. */
  readonly origin?: { path: string; text: string };
  readonly tuning: Tuning;
}

export interface Loaded {
  project: Project;
  level: Level;
  art: Art;
  /** Besides the level's own. */
  warnings: string[];
}

const siteFiles: FileSource = {
  read: async (path) => (/\.(tmx|png)$/.test(path) ? (await fetch(path)).arrayBuffer() : undefined),
};

export function demoProject(name: string): Project {
  return { files: siteFiles, map: `demo/${name}.tmx`, level: '', rules: new Rules(), tuning: new Tuning() };
}

function folderOf(path: string): string {
  return path.slice(0, path.length - nameOf(path).length);
}

function resolve(folder: string, path: string): string {
  const names = (folder + path).split(/[\\/]/).filter((name) => name !== '.');
  return names
    .reduce((all: string[], name) => (name === '..' && all.length ? all.slice(0, -1) : [...all, name]), [])
    .join('/');
}

async function readText(files: FileSource, path: string): Promise<string | undefined> {
  const content = await files.read(path);
  return content === undefined ? undefined : new Blob([content as BlobPart]).text();
}

export function optionsFor({ files, map, level, rules, origin }: Project): LevelOptions {
  const path = origin?.path ?? `${folderOf(map)}your rules`;
  const withRules: FileSource = {
    read: (name) => (name === path ? rules.text() : files.read(name)),
    list: files.list?.bind(files),
    exists: files.exists?.bind(files),
  };
  return { files: withRules, rules: path, level };
}

/** The selectors in `options` must match, where a rules file's need not. */
export function readLevel(project: Project, options: LevelOptions = {}): Promise<Level> {
  return loadLevel(project.map, { ...optionsFor(project), ...options });
}

export async function load(given: Project): Promise<Loaded> {
  const { files, map } = given;
  if (files instanceof OwnFiles) {
    files.begin(map);
  }
  let [project, level] = [given, await readLevel(given)];
  const named = level.properties['solid2d.rules'] ?? level.properties['solid2d_rules'];
  const path = project.origin?.path ?? (named ? resolve(folderOf(map), String(named)) : undefined);
  const text = path && (await readText(files, path));
  const warnings = path && text === undefined ? [`the rules file ${path} is missing: drop it here too`] : [];
  if (path && text !== undefined && text !== project.origin?.text) {
    // The library says what is wrong with one that cannot be parsed.
    await loadLevel(map, { files, rules: path, level: project.level });
    project = { ...project, rules: Rules.parse(text) ?? new Rules(), origin: { path, text } };
    level = await readLevel(project);
  }
  const art = await Art.load(level, files);
  const leftOver = files instanceof OwnFiles ? files.leftOver : [];
  if (leftOver.length > 0) {
    warnings.push(`these did not come with the map, and are the ones that you gave before: ${listed(leftOver)}`);
  }
  return { project, level, art, warnings: [...art.warnings, ...warnings] };
}

function listed(paths: readonly string[]): string {
  return paths.slice(0, 4).join(', ') + (paths.length > 4 ? ` and ${paths.length - 4} more` : '');
}

/** A `.json` or `.xml` file may as well be a tileset or anything else, so one that loads goes before one that fails. */
async function likeliestMap(files: OwnFiles): Promise<string | undefined> {
  let faulty: string | undefined;
  const loads = async (path: string) => {
    files.begin(path);
    try {
      return !/\.(json|xml)$/i.test(path) || (await loadLevel(path, { files }));
    } catch (error) {
      faulty ??= /not a (level|Tiled map)/.test(String(error)) ? undefined : path;
      return false;
    }
  };
  return (await find(mapsAmong(files.paths), loads)) ?? faulty;
}

async function find<T>(items: readonly T[], test: (item: T) => Promise<unknown>): Promise<T | undefined> {
  for (const item of items) {
    if (await test(item)) {
      return item;
    }
  }
  return undefined;
}

/** The visitor's own level, as their files come in. */
export class Inbox {
  project: (Project & { files: OwnFiles }) | undefined;
  /** Those that came before any map. */
  #waiting: OwnFiles | undefined;
  readonly #tuning = new Tuning();

  /** Files join the map from before, unless they bring another. */
  async take(given: readonly GivenFile[]): Promise<{ project: Project & { files: OwnFiles }; hasNewMap: boolean }> {
    const [before, alone] = [this.project, new OwnFiles(given)];
    const newMap = await likeliestMap(alone);
    const joined = new OwnFiles(given, before?.files ?? this.#waiting);
    const stays = before && (!newMap || joined.latest.includes(before.map));
    const files = before && !stays ? alone : joined;
    const map = stays ? before.map : files.latest.find((path) => path === newMap || nameOf(path) === newMap);
    if (!map) {
      this.#waiting = joined;
      throw new Error(
        `There is no map in ${listed(alone.paths) || 'that'}. Give a .tmx, .tmj, .ldtk or .json file too.`,
      );
    }
    const isRules = async (path: string) => Rules.parse((await readText(files, path)) ?? '');
    const rules = await find(
      files.latest.filter((path) => path !== map && (newMap ? /rules\.json$/i : /\.json$/i).test(path)),
      isRules,
    );
    const rest = stays ? before : { level: '', rules: new Rules(), tuning: this.#tuning };
    this.project = { ...rest, files, map, ...(rules && { origin: { path: rules, text: '' } }) };
    return { project: this.project, hasNewMap: newMap !== undefined };
  }
}

/** For files that brought no map. */
export function checkUsed(files: OwnFiles, map: string): void {
  if (!files.latest.some((path) => files.used.has(path))) {
    throw new Error(`There is no map in ${listed(files.latest) || 'that'}, and nothing that ${nameOf(map)} uses.`);
  }
}
