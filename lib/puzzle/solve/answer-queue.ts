import type { Format } from "../formats.ts";
import { IMPOSSIBLE, type Kernel, type PackedBuilding, UNDECIDED } from "./kernel.ts";
import { searchThread } from "./search-thread.ts";

// A thread takes tens of milliseconds to start, so small inputs do without.
const CELLS_BEFORE_THREAD = 2_000_000;
// A smaller search takes less time than the message to the thread. A larger one needs too much memory in both threads.
const CELLS_TO_HAND_OVER = { min: 2 ** 14, max: 2 ** 24 };
const MAX_HELD_CHARACTERS = 2 ** 20;

interface Part {
  /** Absent while the other thread is searching. */
  lines?: string;
  searched?: Promise<void>;
}

function answerLine(time: number): string {
  return time === IMPOSSIBLE ? "IMPOSSIBLE\n" : `${time}\n`;
}

/** Answers each case, here or on the second thread, and returns the answers in order. */
export class AnswerQueue {
  readonly #mayUseThread: boolean;
  readonly #onFormat: ((format: Format) => void) | undefined;
  readonly #parts: Part[] = [];
  #heldCharacters = 0;
  #searchedCells = 0;

  constructor({ mayUseThread }: { mayUseThread: boolean }, onFormat?: (format: Format) => void) {
    this.#onFormat = onFormat;
    this.#mayUseThread = mayUseThread;
  }

  /** True if so many answers wait for an earlier, unfinished search that reading should pause. */
  get isFull(): boolean {
    return this.#heldCharacters > MAX_HELD_CHARACTERS;
  }

  building(kernel: Kernel, format: Format): void {
    this.#onFormat?.(format);
    const time = kernel.tryShortcuts();
    if (time !== UNDECIDED) this.answers(answerLine(time));
    else if (!this.#handOver(kernel.building)) this.answers(answerLine(kernel.searchAll()));
  }

  answers(lines: string): void {
    this.#heldCharacters += lines.length;
    const last = this.#parts.at(-1);
    if (last && !last.searched) last.lines += lines;
    else this.#parts.push({ lines });
  }

  /** Removes and returns the answers up to the first that is not known yet. */
  takeReady(): string {
    let ready = "";
    while (this.#parts[0]?.lines !== undefined) ready += this.#parts.shift()?.lines;
    this.#heldCharacters -= ready.length;
    return ready;
  }

  async allSearched(): Promise<void> {
    for (const { searched } of this.#parts) await searched;
  }

  #handOver(building: PackedBuilding): boolean {
    const cells = building.width * building.height;
    if (!this.#mayUseThread || cells < CELLS_TO_HAND_OVER.min || cells > CELLS_TO_HAND_OVER.max) return false;
    if (this.#searchedCells >= CELLS_BEFORE_THREAD) searchThread.start();
    this.#searchedCells += cells;
    if (!searchThread.hasRoom) return false;
    const part: Part = {};
    part.searched = searchThread.search(building).then((time) => {
      part.lines = answerLine(time);
      this.#heldCharacters += part.lines.length;
    });
    // allSearched reports a failure, unless the file has been given up by then.
    part.searched.catch(() => {});
    this.#parts.push(part);
    return true;
  }
}
