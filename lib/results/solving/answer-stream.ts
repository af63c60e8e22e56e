import type { Bytes } from "../../io/streams/bytes.ts";
import { solveBytes } from "../../puzzle/answers.ts";
import type { Format } from "../../puzzle/formats.ts";
import { InputError } from "../../puzzle/input-error.ts";
import { throwIfStopped } from "../../store/errors.ts";
import type { Content } from "../../store/store.ts";
import type { Job } from "./job.ts";

export class SizeLimitError extends InputError {
  constructor(limit: number) {
    const message = `the input is larger than the function's limit of ${limit / 1e9} GB; the command line has none`;
    super("too-large", message, { fix: 'Solve it with "fire-escape run s3://BUCKET/KEY".' });
  }
}

/** The input unpacks to more than its share, and must be read again, alone. */
export class ShareExceeded extends Error {}

/** The bytes that an input may still unpack to. The members of a zip share one. */
export class ByteBudget {
  readonly #limit: number;
  readonly #share: number;
  #used = 0;

  constructor({ limit, share }: Pick<Job, "limit" | "share"> = {}) {
    this.#limit = limit ?? Number.POSITIVE_INFINITY;
    this.#share = share ?? Number.POSITIVE_INFINITY;
  }

  /** Refuses before any reading where the size is known. */
  expect(bytes: number): void {
    if (this.#used + bytes > this.#limit) throw new SizeLimitError(this.#limit);
    if (this.#used + bytes > this.#share) throw new ShareExceeded();
  }

  use(bytes: number): void {
    this.expect(bytes);
    this.#used += bytes;
  }
}

/** The answers to an input as a stream. `cases` and `format` are set once that has ended. */
export class AnswerStream implements Bytes {
  cases = 0;
  /** A file without cases shows none. */
  format: Format | undefined;
  readonly #input: Content;
  readonly #budget: ByteBudget;

  constructor(input: Content, budget: ByteBudget = new ByteBudget()) {
    this.#input = input;
    this.#budget = budget;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer, void> {
    this.#budget.expect(this.#input.size);
    const onChunk = (bytes: number): void => {
      throwIfStopped(this.#input.signal);
      this.#budget.use(bytes);
    };
    this.cases = yield* solveBytes(this.#input.read(), onChunk, (format) => (this.format = format));
  }
}
