/** A byte that is not UTF-8 is read as this plus the byte: a lone surrogate, which no real character is. */
export const RAW_BYTE = 0xdc00;

const QUOTED_CHARACTERS = 40;

/** Escapes whatever could move a terminal's cursor, break a log line, reorder text or hide in it. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, (character) => {
    const codePoint = character.codePointAt(0) as number;
    const byte = codePoint >> 8 === RAW_BYTE >> 8 ? codePoint - RAW_BYTE : codePoint;
    return byte < 0x100 ? `\\x${byte.toString(16).padStart(2, "0")}` : `\\u{${codePoint.toString(16)}}`;
  });
}

/** Users' text, cut short and made printable. */
export function clip(text: string): string {
  const kept = Array.from(text.slice(0, 2 * QUOTED_CHARACTERS))
    .slice(0, QUOTED_CHARACTERS)
    .join("");
  return printable(kept) + (kept.length < text.length ? "…" : "");
}

export function quote(text: string): string {
  return `"${clip(text)}"`;
}

/** JSON on one line, in which nothing can act on a terminal or a log viewer. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}
