import { RAW_BYTE } from "../../io/text/quoting.ts";

export const MAX_CHARACTER_BYTES = 4;
const ZERO_WIDTH = [0x200b, 0x2060, 0xfeff];
const WIDE_OR_NO_BREAK = [0xa0, 0x202f, 0x205f, 0x3000];
// Windows-1252 writes the no-break space as this one byte.
const BLANKS = new Set([...ZERO_WIDTH, ...WIDE_OR_NO_BREAK, RAW_BYTE + 0xa0]);

export function isBlank(codePoint: number): boolean {
  if (codePoint < 0x80) return codePoint === 0x20 || codePoint === 0x09;
  return BLANKS.has(codePoint) || (codePoint >= 0x2000 && codePoint <= 0x200a);
}

/** The code point at `at` and its length in bytes. A byte that starts no UTF-8 character is a RAW_BYTE. */
export function characterAt(bytes: Buffer, at: number, end: number): [codePoint: number, length: number] {
  const codePoint = bytes.toString("utf8", at, Math.min(at + MAX_CHARACTER_BYTES, end)).codePointAt(0) as number;
  // Node decodes an invalid byte as U+FFFD, but the text may also hold that character itself.
  const isInvalid = codePoint === 0xfffd && bytes.toString("hex", at, Math.min(at + 3, end)) !== "efbfbd";
  return isInvalid
    ? [RAW_BYTE + (bytes[at] as number), 1]
    : [codePoint, Buffer.byteLength(String.fromCodePoint(codePoint))];
}
