import { hash } from "node:crypto";
import { type ErrorDetails, withoutUndefined } from "../puzzle/input-error.ts";
import { baseName } from "./keys.ts";

/** Later formats may add fields. They keep these, with the same meaning. */
const STAMP_FORMAT = 1;

/** Raise it whenever an input could get another answer or refusal than before. Every result is then made again. */
export const SOLVER_VERSION = 2;

// S3 takes 2 KB of metadata, and a character can take 12 bytes here.
const MAX_CHARACTERS = 200;
const MAX_BYTES = 1800;

/** What a result was made from. docs/architecture.md describes the stored form. */
export interface Stamp {
  solver: number;
  /** A hash of the input's base name. */
  name: string;
  /** What the input's name adds to the result's stem, by which the input can be found from the result. */
  ending: string;
  /** The input's version. */
  version: string;
  /** For an error file: its first error, so that a later run need not read the file. */
  error?: ErrorDetails | undefined;
  /** For a mismatch: the version of the answers that were compared. */
  compared?: string | undefined;
  /** For an error that a run with a higher limit would not give: the limit, in bytes. */
  limit?: number | undefined;
}

export function nameHash(key: string): string {
  return hash("sha256", baseName(key)).slice(0, 16);
}

/** One line of ASCII, in the form of a URL's query. */
export function encodeStamp(stamp: Stamp): string {
  for (let max = MAX_CHARACTERS; ; max >>= 1) {
    const fields = new URLSearchParams();
    const add = (field: string, value: unknown) => value !== undefined && fields.append(field, String(value));
    const cut = (text: string | undefined) => (text && text.length > max ? `${text.slice(0, max)}…` : text);
    add("format", STAMP_FORMAT);
    for (const field of ["solver", "name", "ending", "version", "compared", "limit"] as const) add(field, stamp[field]);
    for (const field of ["code", "line", "column", "case"] as const) add(field, stamp.error?.[field]);
    for (const field of ["message", "member"] as const) add(field, cut(stamp.error?.[field]));
    const encoded = fields.toString();
    if (encoded.length <= MAX_BYTES || max === 0) return encoded;
  }
}

/** A damaged stamp gives one that fits no input, so its result is made again. */
export function decodeStamp(encoded: string): Stamp {
  const fields = new URLSearchParams(encoded);
  const text = (name: string): string | undefined => fields.get(name) ?? undefined;
  const number = (name: string): number | undefined => (fields.has(name) ? Number(fields.get(name)) : undefined);
  const code = text("code");
  const position = { line: number("line"), column: number("column"), case: number("case"), member: text("member") };
  return {
    solver: number("solver") ?? 0,
    name: text("name") ?? "",
    ending: text("ending") ?? "",
    version: text("version") ?? "",
    error: code === undefined ? undefined : { code, ...withoutUndefined(position), message: text("message") ?? "" },
    compared: text("compared"),
    limit: number("limit"),
  };
}
