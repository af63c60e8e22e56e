import { printIfRead } from "./terminal.ts";

const MOST_CHARACTERS = 2 ** 14;
const MOST_DELAY_MS = 20;

/** Gathers lines for standard output, because a write for each wakes the reader of a pipe each time. */
export class LineBuffer {
  #text = "";
  #timer: NodeJS.Timeout | undefined;
  #printed: Promise<void> = Promise.resolve();

  /** Waits for a slow reader, and throws if an earlier write has failed. */
  async add(line: string): Promise<void> {
    this.#text += `${line}\n`;
    // A failure stays in #printed, for the next call.
    this.#timer ??= setTimeout(() => this.flush().catch(() => {}), MOST_DELAY_MS);
    await (this.#text.length < MOST_CHARACTERS ? this.#printed : this.flush());
  }

  flush(): Promise<void> {
    const text = this.#text;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#text = "";
    this.#printed = this.#printed.then(() => printIfRead(text));
    return this.#printed;
  }
}
