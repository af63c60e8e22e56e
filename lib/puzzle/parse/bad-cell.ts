import { clip, quote, RAW_BYTE } from "../../io/text/quoting.ts";
import { cellSymbol, type Symbols } from "../formats.ts";
import { InputError, type Position } from "../input-error.ts";

const FIXES: [RegExp, string][] = [
  [/…/, "An editor has turned three dots into one character. Switch off its autocorrection."],
  [/[,;"]/, "This looks like a spreadsheet's CSV. Save it as plain text, with nothing or blanks between the cells."],
  [/\\/, "Remove the backslashes that were added to escape the symbols."],
  [/[＃．＠＊ＪＦ]/, "This is a full-width symbol. Type it again with the input method switched off."],
];

/** The error for the first character of `rest`, which follows the cells `before` in a row. */
export function badCell(before: string, rest: string, symbols: Symbols | undefined, where: Position): InputError {
  const codePoint = rest.codePointAt(0) as number;
  const character = String.fromCodePoint(codePoint);
  const allowed = symbols ? `${symbols.person} ${symbols.fire}` : "and either @ * or J F";
  let fix = FIXES.find(([pattern]) => pattern.test(character))?.[1];
  if (cellSymbol(codePoint)) fix = "One file has one format: use either @ and *, or J and F.";
  if (codePoint >> 8 === RAW_BYTE >> 8) fix = "This byte is not UTF-8. Only a title may be in another encoding.";
  return new InputError("bad-cell", `unexpected ${quote(character)}; a grid holds only # . ${allowed}`, {
    ...where,
    excerpt: `${before}${clip(rest)}\n${" ".repeat(before.length)}^`,
    fix,
  });
}
