import { printable } from "../io/text/quoting.ts";

export type InputErrorCode =
  | "empty"
  | "not-text"
  | "bad-header"
  | "bad-cell"
  | "bad-row"
  | "bad-person"
  | "bad-count"
  | "too-large"
  | "not-strict"
  | "wrong-format"
  | "mismatch";

/** Where an error is, as far as that applies. All count from 1, and columns count characters. */
export interface Position {
  line?: number | undefined;
  column?: number | undefined;
  case?: number | undefined;
}

interface Details extends Position {
  excerpt?: string | undefined;
  fix?: string | undefined;
}

/** An error as outcomes and stamps hold it. */
export interface ErrorDetails extends Details {
  code: string;
  message: string;
  /** The path within a zip of the first invalid member. */
  member?: string | undefined;
  /** Only with the code `internal`. */
  stack?: string | undefined;
}

/**
 * The input is invalid, so trying again cannot help.
 *
 * @example
 * try {
 *   solveText("1\n3 1\n.@x\n");
 * } catch (error) {
 *   if (error instanceof InputError) console.log(error.code, error.line, error.column); // bad-cell 3 3
 * }
 */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly code: InputErrorCode;
  declare readonly line?: number;
  declare readonly column?: number;
  declare readonly case?: number;
  /** The text around the error, made printable. A second line may point at it. */
  declare readonly excerpt?: string;
  /** What to do about it, where that is known. */
  declare readonly fix?: string;

  constructor(code: InputErrorCode, message: string, details: Details = {}) {
    super(message);
    this.code = code;
    Object.assign(this, withoutUndefined(details));
  }
}

/** The gzip or zip file is damaged, whatever the text in it. */
export class CorruptArchive extends InputError {
  constructor(kind: "gzip" | "zip", reason: string) {
    super("not-text", `this is a broken ${kind} file: ${reason}`, { fix: "Pack it and copy it again." });
  }
}

/** `a.in:7:4: case 2: message`, then the excerpt and the fix on lines of their own. */
export function describeError(name: string, error: ErrorDetails): string {
  const place = [printable(name), error.line, error.column].filter((part) => part !== undefined).join(":");
  const lines = [`${place}: ${error.case === undefined ? "" : `case ${error.case}: `}${printable(error.message)}`];
  if (error.excerpt) lines.push(...error.excerpt.split("\n").map((line) => `    ${line}`));
  if (error.fix) lines.push(`  ${error.fix}`);
  if (error.code === "internal" && error.stack)
    lines.push(...error.stack.split("\n").map((line) => `  ${printable(line)}`));
  return lines.join("\n");
}

export function withoutUndefined(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
