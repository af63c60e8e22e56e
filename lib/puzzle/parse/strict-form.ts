import type { Bytes } from "../../io/streams/bytes.ts";
import { InputError } from "../input-error.ts";
import { MAX_CASES_IN_5427, MAX_JUDGE_SIDE } from "../limits.ts";

const [LF, CR, SPACE, ZERO, NINE, AT] = [0x0a, 0x0d, 0x20, 0x30, 0x39, 0x40];
const IS_CELL = new Uint8Array(256);
for (const byte of Buffer.from("#.@*JF")) IS_CELL[byte] = 1;

/**
 * Finds the first format violation in a file on its way to the parser. It relies on the parser for everything
 * else, such as a grid's shape, so `not-strict` always means that nothing else is wrong.
 */
export class StrictForm {
  #violation: InputError | undefined;
  #line = 1;
  #column = 1;
  #cases = 0;
  #kind: "empty" | "numbers" | "cells" = "empty";
  #numbers: { value: number; column: number }[] = [];
  #previous = LF;
  #count: number | undefined;
  #is5427 = false;

  async *watch(source: Bytes): Bytes {
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length && !this.#violation; at++) this.#read(chunk[at] as number);
      yield chunk;
    }
  }

  /** Throws for a format violation. Call it once the parser has accepted the file. */
  end(): void {
    if (this.#previous !== LF) this.#note("the last line must end with LF");
    if (this.#count === 0) this.#note("the count must be at least 1", 1, 1);
    if (this.#violation) throw this.#violation;
  }

  #read(byte: number): void {
    if (IS_CELL[byte] && this.#kind !== "numbers" && this.#cases > 0) {
      this.#kind = "cells";
      if (byte === AT && !this.#is5427) this.#check5427Count();
    } else if (byte >= ZERO && byte <= NINE && this.#kind !== "cells") this.#readDigit(byte - ZERO);
    else if (byte === LF) this.#endLine();
    else if (byte !== SPACE || this.#kind !== "numbers" || this.#previous === SPACE)
      this.#note(this.#ruleBrokenBy(byte));
    this.#previous = byte;
    this.#column = byte === LF ? 1 : this.#column + 1;
  }

  #readDigit(digit: number): void {
    this.#kind = "numbers";
    const number = this.#previous === SPACE ? undefined : this.#numbers.at(-1);
    if (!number) this.#numbers.push({ value: digit, column: this.#column });
    else if (number.value === 0) this.#note("a number must have no leading zeros", number.column);
    else number.value = 10 * number.value + digit;
  }

  #endLine(): void {
    if (this.#kind === "empty") this.#note("there must be no blank lines");
    if (this.#previous === SPACE) this.#note("a line must not end with a space", this.#column - 1);
    if (this.#numbers.length === 1) this.#count ??= this.#numbers[0]?.value;
    if (this.#numbers.length === 2) {
      this.#cases++;
      const side = this.#numbers.find(({ value }) => value > MAX_JUDGE_SIDE);
      if (side) this.#note(`a side must be from 1 to 1,000, and this is ${side.value}`, side.column);
    }
    this.#line++;
    this.#kind = "empty";
    this.#numbers = [];
  }

  #check5427Count(): void {
    this.#is5427 = true;
    if (this.#count === undefined) this.#note("a 5427 file must start with the number of cases", 1, 1);
    else if (this.#count > MAX_CASES_IN_5427) {
      this.#note(`a 5427 file must hold 1 to ${MAX_CASES_IN_5427} cases, and this has ${this.#count}`, 1, 1);
    }
  }

  #ruleBrokenBy(byte: number): string {
    const isFirst = this.#line === 1 && this.#column === 1;
    if (byte === CR) return "lines must end with LF alone, without CR";
    if (isFirst && byte === 0x1f) return "the file must not be compressed";
    if (isFirst && [0xef, 0xfe, 0xff].includes(byte)) return "the file must be ASCII, without a byte order mark";
    if (byte >= 0x80) return "the file must be ASCII";
    if (byte === 0x1a) return "the file must not end with Ctrl-Z";
    if (byte === SPACE || byte === 0x09) return "the only blank must be a single space between the two sizes";
    if (this.#kind === "numbers" && ",;xX".includes(String.fromCharCode(byte))) {
      return "the sizes must be separated by a single space";
    }
    if (this.#cases > 0 && "jf".includes(String.fromCharCode(byte))) return "J and F must be in upper case";
    return "there must be no extra lines, such as a title or a fence";
  }

  /** Keeps only the first violation. */
  #note(rule: string, column: number = this.#column, line: number = this.#line): void {
    this.#violation ??= new InputError("not-strict", rule, { line, column });
  }
}
