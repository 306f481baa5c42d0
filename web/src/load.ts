// Reading Tiled, LDtk and tilemap-editor files, and replaying scenes.
import { readBodyDef } from './generated/codecs.js';
import type { BodyDef } from './generated/types.js';
import { core } from './internal/core.js';
import { levelOptions } from './internal/definitions.js';
import { is } from './internal/platform.js';
import { Reading } from './internal/reading.js';
import { locate } from './internal/sources.js';
import type { Reply } from './internal/wire.js';
import { checkFunction, checkOptions, mustBe, objectOf, options } from './internal/writers.js';
import { Level } from './level.js';

/** A URL, a path, a file's bytes, or its parsed JSON. In a browser a path is a URL. */
export type Source = string | URL | Uint8Array | ArrayBuffer | object;

export type FileContent = Uint8Array | ArrayBuffer | string;
type Soon<T> = T | Promise<T>;

/** Paths have `/`, and start from the same place as the level's own. */
export interface FileSource {
  /** Undefined if there is no such file: some of those asked for are optional. */
  read(path: string): Soon<FileContent | undefined>;
  /** The names in a folder, which is empty or ends in `/`. Finds a Tiled project and a world's patterns. */
  list?(folder: string): Soon<readonly string[]>;
  /** Without it, a missing image gives no warning. */
  exists?(path: string): Soon<boolean>;
}

export interface FileOptions {
  /** For bytes and parsed JSON: names the file in messages, and says where the files that it names are. */
  path?: string | URL;
  /** In place of the disk or the network. */
  files?: FileSource;
}

/** The lists hold selectors, such as `layer:Ground` or `property:collides`. One that matches nothing is an error. */
export interface LevelOptions extends FileOptions {
  solid?: readonly string[];
  /** `left:layer:Gates` blocks what comes from the left. */
  oneWay?: readonly string[];
  ladder?: readonly string[];
  /** A layer's tiles that one selector picks are one trigger: lava. */
  trigger?: readonly string[];
  /** Each tile is a trigger of its own: coins. */
  triggerPerCell?: readonly string[];
  ignore?: readonly string[];
  /** Objects that follow their `path` property, as kinematic bodies or triggers. */
  lift?: readonly string[];
  /** Objects that are to have this type of body, as are the next two. */
  kinematic?: readonly string[];
  dynamic?: readonly string[];
  character?: readonly string[];
  /** What routes keep out of, beside spikes, lava and the like. It gives nothing a collider. */
  hazard?: readonly string[];
  /** LDtk: a level's name or iid; by default the first that is not empty. A Tiled world: one map; all by default. */
  level?: string;
  /** tilemap-editor: the path of a collision file, if it is not beside the map. */
  collision?: string;
  /** Tiled: the path of the project that has the classes' defaults. Over the network it is not found by itself. */
  project?: string;
  /** The path of a rules file, in place of the one that the level's property `solid2d.rules` names. */
  rules?: string;
  /** Makes a selector that matches nothing a warning. */
  allowUnmatched?: boolean;
}

export interface SceneOptions extends FileOptions {
  /** Gets each warning of the scene's levels and runners. */
  onWarning?: (message: string) => void;
}

type Pair = [number, number];
type SceneFlag = 'on_ground' | 'hit_wall_x' | 'hit_wall_y' | 'hit_ceiling' | 'stuck';

/** One line of `solid2d run`, parsed, with the names that it has there. */
export interface SceneFrame {
  frame: number;
  hash: string;
  bodies: Record<string, { at: Pair; velocity: Pair; angle?: number } & Record<SceneFlag, boolean>>;
  collisions: [string, string][];
  events: { kind: string; a: string; b: string | null; cell?: Pair }[];
  queries?: { name: string; cell?: Pair; time?: number; point?: Pair; normal?: Pair; depth?: number }[][];
}

const writeLevelOptions = options({}, levelOptions);

function startReading(source: Source, given: FileOptions, otherOptions: object): Reading {
  const { path, files }: FileOptions = checkOptions('options', given, { ...otherOptions, path: 0, files: 0 });
  if (path != null && typeof path !== 'string' && !is(path, 'URL')) {
    throw mustBe('path', 'a string or a URL', path);
  }
  if (files != null) {
    checkFunction('files.read', objectOf('files', files).read);
  }
  return new Reading(locate(source, path, files));
}

async function readLevels<T>(source: Source, given: LevelOptions, all: boolean, read: (reply: Reply) => T): Promise<T> {
  const reading = startReading(source, given, levelOptions);
  const chosen = Object.fromEntries(Object.entries(given).filter(([key]) => key in levelOptions));
  return reading.run(core.loadLevel, (args) => writeLevelOptions(args.flag(all), 'options', chosen), read);
}

/** Reads a level and the files that it names. The format is told from the content. */
export function loadLevel(source: Source, options: LevelOptions = {}): Promise<Level> {
  return readLevels(source, options, false, (reply) => new Level(reply));
}

/** Every level of an LDtk project or map of a Tiled world, each at its place; one level for any other file. */
export function loadLevels(source: Source, options: LevelOptions = {}): Promise<Level[]> {
  return readLevels(source, options, true, (reply) => reply.list(() => new Level(reply)));
}

/** Reads a tilemap-editor character collision file, to pass to `World.add`. */
export async function loadCharacter(source: Source, options: FileOptions = {}): Promise<BodyDef> {
  return startReading(source, options, {}).run(core.loadCharacter, (args) => args, readBodyDef);
}

/** Replays a scene file. One with an error anywhere gives no frames. */
export async function runScene(source: Source, options: SceneOptions = {}): Promise<SceneFrame[]> {
  const reading = startReading(source, options, { onWarning: 0 });
  const { onWarning = () => undefined } = options;
  checkFunction('onWarning', onWarning);
  const warnings = await reading.run(
    core.runScene,
    (args) => args,
    (reply) => reply.list(() => reply.text()),
  );
  warnings.forEach((warning) => onWarning(warning));
  return reading.lines.map((line) => JSON.parse(line) as SceneFrame);
}
