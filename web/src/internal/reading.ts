// Feeds files to the core's readers, which cannot wait. A file that is still on its way is reported as missing, and
// the reader runs again when it has come.
import { Solid2dError } from '../error.js';
import { ErrorKind } from '../generated/enums.js';
import { listening, type Export } from './core.js';
import { encoder, is } from './platform.js';
import { checkSize, type Location } from './sources.js';
import { Args, reply, type Reply } from './wire.js';
import { bytes, list, mustBe, text } from './writers.js';

/** In the order of Topic, in web/wasm/levels.cpp. */
const topics = ['read', 'list', 'exists', 'line'] as const;
type Question = Exclude<(typeof topics)[number], 'line'>;

function bytesOf(content: unknown): Uint8Array {
  const data =
    typeof content === 'string'
      ? encoder.encode(content)
      : is(content, 'ArrayBuffer')
        ? new Uint8Array(content)
        : content;
  if (!is(data, 'Uint8Array')) {
    throw mustBe('what files.read gives', 'bytes, a string or undefined', content);
  }
  checkSize(data.length);
  return data;
}

function writeFailure(args: Args, error: Solid2dError): Args {
  return text(
    args.put(1).put(Math.max(0, (ErrorKind as readonly string[]).indexOf(error.kind))),
    'message',
    error.message,
  );
}

const writeAnswer: Record<Question, (args: Args, answer: unknown) => Args> = {
  read(args, content) {
    if (content == null) {
      return writeFailure(args, new Solid2dError('missingFile', 'no such file'));
    }
    const data = bytesOf(content);
    return bytes(args.put(0), 'content', data);
  },
  list: (args, names) => list(text)(args, 'what files.list gives', names ?? []),
  exists: (args, found) => args.flag(found !== false),
};

/** Gives the answer, or throws what getting it threw. */
type Answer = () => unknown;

export class Reading {
  /** What the core has printed, unless there is an `onLine`. */
  lines: string[] = [];
  readonly #answers = new Map<string, Answer>();
  #awaited: Promise<unknown>[] = [];
  /** What the caller's own functions threw. It must not go through the core, which would leak all that it held. */
  #thrown: unknown[] = [];

  /** `onLine` gets what the core prints, and must not throw. */
  constructor(
    private readonly location: Location,
    private readonly onLine = (line: string): void => void this.lines.push(line),
  ) {}

  /** `write` adds the reader's own arguments, and `read` takes its result. */
  async run<T>(reader: Export, write: (args: Args) => Args, read: (result: Reply) => T): Promise<T> {
    const { path, files } = this.location;
    for (;;) {
      this.lines = [];
      this.#awaited = [];
      const args = write(text(Args.begin(), 'path', path).flag(!!files.list).flag(!!files.exists));
      let outcome: () => T;
      try {
        const result = read(
          listening(
            (question) => this.#answer(question),
            () => args.load(reader),
          ),
        );
        outcome = () => result;
      } catch (error) {
        outcome = failing(error);
      }
      if (this.#thrown.length > 0) {
        throw this.#thrown[0];
      }
      if (this.#awaited.length === 0) {
        return outcome();
      }
      await Promise.all(this.#awaited);
    }
  }

  #answer(address: number): void {
    const topic = reply.open(address).choice(topics);
    const subject = reply.text();
    if (topic === 'line') {
      this.onLine(subject);
      return;
    }
    let args: Args;
    try {
      args = writeAnswer[topic](Args.begin(), this.#lookUp(topic, subject)());
    } catch (error) {
      if (topic === 'read' && error instanceof Solid2dError) {
        args = writeFailure(Args.begin(), error);
      } else {
        this.#thrown.push(error);
        args = writeAnswer[topic](Args.begin(), undefined);
      }
    }
    args.send();
  }

  #lookUp(topic: Question, subject: string): Answer {
    const key = `${topic} ${subject}`;
    const known = this.#answers.get(key);
    if (known) {
      return known;
    }
    const { path, files, content } = this.location;
    const answer: unknown = topic === 'read' && subject === path && content ? content() : files[topic]?.(subject);
    const isLate = is(answer, 'Promise');
    const forNow = () => (isLate ? undefined : answer);
    this.#answers.set(key, forNow);
    if (isLate) {
      this.#awaited.push(
        answer.then((value: unknown) => () => value, failing).then((late) => this.#answers.set(key, late)),
      );
    }
    return forNow;
  }
}

function failing(error: unknown): () => never {
  return () => {
    throw error;
  };
}
