import { IoError } from "../../io/system-error.ts";
import { compiledKernel } from "./kernel.generated.ts";

type Address = "ANSWERS" | "INPUT" | "FLOOR" | "stoppedAt" | "answersEnd";
type Quantity = "width" | "height" | "personX" | "personY" | "planeBytes" | "linesTaken" | "lastHeight";

/** The exports of assembly/index.ts, where they are documented. No other file uses them directly. */
interface KernelExports extends Record<Address | Quantity, { readonly value: number }> {
  readonly memory: { readonly buffer: ArrayBuffer };
  setSymbols(person: number, fire: number): void;
  setShape(width: number, height: number): void;
  setPerson(x: number, y: number): void;
  setCell(x: number, y: number, floor: boolean, fire: boolean): void;
  takeCells(start: number, end: number, x: number, y: number, max: number): number;
  takeRows(start: number, end: number, firstRow: number): number;
  takeSmallCases(start: number, end: number, max: number, widthFirst: boolean): number;
  tryShortcuts(): number;
  searchAll(): number;
}

// Node's type declarations lack WebAssembly.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: KernelExports };
};

export const IMPOSSIBLE = 0;
export const UNDECIDED = -1;

export interface PackedBuilding {
  width: number;
  height: number;
  personX: number;
  personY: number;
  /** The floor plane, then the fire plane. */
  planes: Uint8Array;
}

type SmallCases = { cases: number; lines: number; lastHeight: number; answers: string };

const MAX_IDLE = 16;
// Memory never shrinks, so kernels are kept only while large buildings have grown them by no more than this in all.
const MAX_IDLE_GROWTH = 22 * 2 ** 20;
const idle: Kernel[] = [];
let compiled: object | undefined;

export function kernelModule(): object {
  compiled ??= new WebAssembly.Module(Buffer.from(compiledKernel, "base64"));
  return compiled;
}

function instantiate(): KernelExports {
  try {
    return new WebAssembly.Instance(kernelModule()).exports;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    const advice = "lift the limit (ulimit -v), or set NODE_OPTIONS=--disable-wasm-trap-handler";
    throw new IoError(`WebAssembly could not reserve its address space; ${advice}`, { cause });
  }
}

/** A worker that searches each PackedBuilding it is sent. It is text, so that a bundle needs no second file. */
export const WORKER_PROGRAM = `
const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
const kernel = new WebAssembly.Instance(workerData).exports;
parentPort.on("message", ({ width, height, personX, personY, planes }) => {
  kernel.setShape(width, height);
  kernel.setPerson(personX, personY);
  new Uint8Array(kernel.memory.buffer).set(planes, kernel.FLOOR.value);
  parentPort.postMessage(kernel.searchAll());
});
parentPort.postMessage("ready");`;

/** One instance of the kernel. It holds one building, so each file that is being read has its own. */
export class Kernel {
  readonly #raw = instantiate();
  #bytes = Buffer.from(this.#raw.memory.buffer);
  readonly #initialBytes = this.#bytes.length;

  /** Where the text to be read starts in `bytes`. Every `start` and `end` is an index of `bytes` too. */
  readonly inputStart: number = this.#raw.INPUT.value;
  readonly setSymbols: KernelExports["setSymbols"] = this.#raw.setSymbols;
  readonly setShape: KernelExports["setShape"] = this.#raw.setShape;
  readonly setPerson: KernelExports["setPerson"] = this.#raw.setPerson;
  readonly setCell: KernelExports["setCell"] = this.#raw.setCell;
  readonly takeCells: KernelExports["takeCells"] = this.#raw.takeCells;
  readonly takeRows: KernelExports["takeRows"] = this.#raw.takeRows;
  readonly tryShortcuts: KernelExports["tryShortcuts"] = this.#raw.tryShortcuts;
  readonly searchAll: KernelExports["searchAll"] = this.#raw.searchAll;

  static acquire(): Kernel {
    return idle.pop() ?? new Kernel();
  }

  release(): void {
    const growth = [...idle, this].reduce((sum, kernel) => sum + kernel.bytes.length - kernel.#initialBytes, 0);
    if (idle.length < MAX_IDLE && growth <= MAX_IDLE_GROWTH) idle.push(this);
  }

  /** The memory. Any call into the kernel may grow it, which empties earlier views. */
  get bytes(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.#raw.memory.buffer);
    return this.#bytes;
  }

  /** Where the last call that took text stopped. */
  get stoppedAt(): number {
    return this.#raw.stoppedAt.value;
  }

  /** Negative while the building has no person. */
  get personRow(): number {
    return this.#raw.personY.value;
  }

  /** The current building. Its planes are a view, which the next case overwrites. */
  get building(): PackedBuilding {
    const { width, height, personX, personY, FLOOR, planeBytes } = this.#raw;
    const planes = this.bytes.subarray(FLOOR.value, FLOOR.value + 2 * planeBytes.value);
    return { width: width.value, height: height.value, personX: personX.value, personY: personY.value, planes };
  }

  /** Reads and answers up to `max` small cases, for as long as they are clean. */
  takeSmallCases(start: number, end: number, max: number, widthFirst: boolean): SmallCases | undefined {
    const { takeSmallCases, linesTaken, lastHeight, ANSWERS, answersEnd } = this.#raw;
    const cases = takeSmallCases(start, end, max, widthFirst);
    if (cases === 0) return undefined;
    const answers = this.bytes.toString("latin1", ANSWERS.value, answersEnd.value);
    return { cases, lines: linesTaken.value, lastHeight: lastHeight.value, answers };
  }
}
