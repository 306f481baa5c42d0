// Where files come from when the caller does not say: the disk in Node, and the network for a URL or in a browser.
import { Solid2dError } from '../error.js';
import type { FileContent, FileSource, Source } from '../load.js';
import { fs, is } from './platform.js';
import { facts } from './wire.js';
import { isPlain, mustBe } from './writers.js';

export function checkSize(bytes: number): void {
  if (bytes > facts.maxFileBytes) {
    throw new Solid2dError('badData', `the file is larger than the limit of ${facts.maxFileBytes / 2 ** 20} MiB`);
  }
}

function cannotBeRead(cause: string): Solid2dError {
  return new Solid2dError('badData', `cannot be read: ${cause}`);
}

async function download(url: string | URL): Promise<FileContent | undefined> {
  let response: Response;
  let bytes: Uint8Array;
  try {
    response = await fetch(String(url));
    checkSize(Number(response.headers.get('content-length')));
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw error instanceof Solid2dError ? error : cannotBeRead((error as Error).message);
  }
  // For a file that is not there, object stores answer 403, and development servers send their front page.
  const isPage = /^\s*<(!doctype )?html/i.test(String.fromCharCode(...bytes.subarray(0, 64)));
  if ([403, 404, 410].includes(response.status) || (response.ok && isPage)) {
    return undefined;
  }
  if (!response.ok) {
    throw cannotBeRead(`the server answered with status ${response.status}`);
  }
  return bytes;
}

/** Level files name each other by plain paths, in which `#`, `?` and `%` are ordinary characters. */
const network: FileSource = {
  read: (path) => download(path.replace(/[%#?]/g, encodeURIComponent)),
};

function disk(files: NonNullable<typeof fs>): FileSource {
  const statOf = (path: string) => (files.existsSync(path) ? files.statSync(path) : undefined);
  return {
    read(path) {
      const stat = statOf(path);
      // This also turns away devices and pipes, which might never end.
      if (stat && !stat.isFile()) {
        throw cannotBeRead('it is not a file');
      }
      checkSize(stat?.size ?? 0);
      try {
        return stat && files.readFileSync(path);
      } catch (error) {
        throw cannotBeRead(String((error as NodeJS.ErrnoException).code));
      }
    },
    list(folder) {
      try {
        return files.readdirSync(folder || '.');
      } catch {
        // The search for a project climbs into folders that may be closed to us.
        return [];
      }
    },
    exists: (path) => statOf(path)?.isFile() ?? false,
  };
}

function pathOfUrl(url: string): string {
  // An escape that is not UTF-8 is left as it is.
  return url.replace(/[?#].*/s, '').replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

export interface Location {
  /** What the core calls the file, and finds its neighbours from. */
  path: string;
  files: FileSource;
  /** The file itself, where `files` would not find it by `path`. */
  content?: () => FileContent | undefined | Promise<FileContent | undefined>;
}

function locateAddress(address: string, files?: FileSource): Location {
  if (files) {
    return { path: address, files };
  }
  if (fs && address.startsWith('file:')) {
    return { path: process.getBuiltinModule('node:url').fileURLToPath(address), files: disk(fs) };
  }
  if (fs && !/^https?:/i.test(address)) {
    return { path: address, files: disk(fs) };
  }
  // A query belongs to the first file alone.
  return { path: pathOfUrl(address), files: network, content: () => download(address) };
}

export function locate(source: Source, path: string | URL | undefined, files?: FileSource): Location {
  if (typeof source === 'string' || is(source, 'URL')) {
    // Bundlers turn small assets into URLs like these, which say nothing of where their neighbours are.
    return /^(data|blob):/.test(String(source))
      ? { ...locateAddress(String(path ?? 'level'), files), content: () => download(source) }
      : locateAddress(String(source), files);
  }
  const isBytes = is(source, 'Uint8Array') || is(source, 'ArrayBuffer');
  if (!isBytes && !isPlain(source)) {
    throw mustBe('source', 'a path, a URL, bytes or parsed JSON', source);
  }
  const content = isBytes ? source : JSON.stringify(source);
  return { ...locateAddress(String(path ?? 'level'), files), content: () => content };
}
