import { type Bytes, drain } from "../../io/streams/bytes.ts";
import { counted } from "../../io/text/numbers.ts";
import { clip, quote } from "../../io/text/quoting.ts";
import { InputError } from "../../puzzle/input-error.ts";
import { decode } from "../../puzzle/parse/decode.ts";
import { isBinary } from "../../puzzle/parse/text-line.ts";
import type { Content } from "../../store/store.ts";
import { isAmbiguous } from "../pairing/layouts.ts";
import { startsWithBuilding } from "../solving/skipping.ts";

// Longer than any answer and than what a message quotes, so the rest of a token never matters.
const MAX_TOKEN_LENGTH = 100;
// biome-ignore lint/suspicious/noControlCharactersInRegex: old editors end a file with Ctrl-Z
const SEPARATORS = /[\s\u200b\u2060\x1a]+/;

/** Yields the tokens of a text, many at a time. Throws an InputError if it is not text. */
async function* tokensOf(source: Bytes): AsyncGenerator<string[], void> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of decode(source)) {
    const text = unfinished + decoder.decode(chunk, { stream: true });
    if (isBinary(text)) throw new InputError("not-text", "this seems to be binary data, not text");
    const tokens = text.split(SEPARATORS);
    unfinished = (tokens.pop() as string).slice(0, MAX_TOKEN_LENGTH);
    yield tokens.filter(Boolean);
  }
  yield [unfinished + decoder.decode()].filter(Boolean);
}

export async function isText(content: Content): Promise<boolean> {
  try {
    for await (const _ of tokensOf(content.read()));
    return true;
  } catch (error) {
    return ignoreInputError(error);
  }
}

/** Someone's answers, which are compared token by token with ours as those arrive. */
class Comparison {
  mismatch: InputError | undefined;
  readonly #name: string;
  readonly #batches: AsyncGenerator<string[], void>;
  #batch: string[] = [];
  #index = 0;
  #matched = 0;

  constructor({ name, content }: NamedContent) {
    this.#name = name;
    this.#batches = tokensOf(content.read());
  }

  /** An undefined answer stands for the end of ours. */
  async add(answers: (string | undefined)[]): Promise<void> {
    for (const ours of answers) {
      if (this.#index === this.#batch.length) await this.#readOn();
      if (this.mismatch) return;
      const theirs = this.#batch[this.#index];
      if (ours !== theirs) this.mismatch = this.#difference(ours, theirs);
      else if (ours !== undefined) {
        this.#index++;
        this.#matched++;
      }
    }
  }

  async close(): Promise<void> {
    await this.#batches.return();
  }

  async #readOn(): Promise<void> {
    try {
      for (let next = await this.#batches.next(); !next.done; next = await this.#batches.next()) {
        [this.#batch, this.#index] = [next.value, 0];
        if (next.value.length > 0) return;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.mismatch ??= new InputError("mismatch", `${this.#name} holds no answers: ${error.message}`, {
        fix: error.fix,
      });
    }
  }

  #difference(ours: string | undefined, theirs: string | undefined): InputError {
    const [name, matched] = [this.#name, this.#matched];
    let message = `the answer is ${ours}, but ${name} says ${clip(theirs ?? "")}`;
    if (theirs === undefined) message = `the answer is ${ours}, but ${name} ends after ${counted(matched, "answer")}`;
    else if (ours === undefined) {
      message = `the input ends after ${counted(matched, "case")}, but ${name} goes on with ${quote(theirs)}`;
    }
    return new InputError("mismatch", message, { case: matched + 1 });
  }
}

export interface NamedContent {
  name: string;
  content: Content;
}

/** Leaves out a file that is named like answers, but is an input itself. */
export async function toCompare(files: NamedContent[]): Promise<NamedContent[]> {
  const answers: NamedContent[] = [];
  for (const { name, content } of files) {
    const isInput = isAmbiguous(name) && (await startsWithBuilding(content).catch(ignoreInputError));
    if (!isInput) answers.push({ name, content });
  }
  return answers;
}

function ignoreInputError(error: unknown): false {
  if (error instanceof InputError) return false;
  throw error;
}

/** `1.ans` beside `1.in`, but `out/1.txt` for `in/1.txt`. */
function withoutSharedFolders(name: string, other: string): string {
  let shared = 0;
  while (shared < name.length && name[shared] === other[shared]) shared++;
  return name.slice(name.slice(0, shared).lastIndexOf("/") + 1);
}

/**
 * The first difference between our answers to `input` and any of the given files.
 * Ours are read to their end even so, because a refusal of the input says more than a difference.
 */
export async function firstMismatch(
  input: string,
  ours: Bytes,
  files: NamedContent[],
): Promise<InputError | undefined> {
  if (files.length === 0) return void (await drain(ours));
  const comparisons = files.map(
    ({ name, content }) => new Comparison({ name: withoutSharedFolders(name, input), content }),
  );
  try {
    for await (const answers of tokensOf(ours)) for (const each of comparisons) await each.add(answers);
    for (const each of comparisons) await each.add([undefined]);
    return comparisons.find((each) => each.mismatch)?.mismatch;
  } finally {
    for (const each of comparisons) await each.close();
  }
}
