// Describes how one run ended.
import { grouped } from "../../../io/text/numbers.ts";
import { quote } from "../../../io/text/quoting.ts";
import { describeExit, type JudgedRun } from "../judged-run.ts";
import type { Limits } from "../run/limits.ts";

const STDERR_LINES = 12;
/** The line of a trace that names the error, in Python, Java and Node. */
const ERROR_LINE = /^(?:Exception in thread ".*?" )?([\w$.]{0,200}(?:Error|Exception))(?::| \[|\r?$)/gm;

export function endingNote(run: JudgedRun, { seconds, megabytes }: Limits): string | undefined {
  if (run.verdict === "WA") return undefined;
  return {
    time: `It used more than ${seconds} s of processor time.`,
    clock: "It was sleeping or waiting, and was ended by the clock.",
    memory: `It used more than ${grouped(megabytes)} MB.`,
    output: "It printed far more than the answers take.",
    crash: run.verdict === "MLE" ? "It ran out of memory." : `It ended with ${describeExit(run)}.`,
  }[run.exceeded ?? "crash"];
}

/** Also for a wrong answer, since a crash in a thread, or one that is caught and printed, ends with status 0. */
export function endOfStderr({ errors, exceeded }: JudgedRun): string {
  if (exceeded && !errorIn(errors)) return "";
  // Java and Node put the message above the stack, so only the first frames of each stack are kept.
  const shortened = errors.replace(/^((?:[ \t]+at .*\r?\n){3})(?:[ \t]+at .*\r?\n)+/gm, "$1");
  const lines = shortened.trimEnd().split("\n");
  const last = lines.slice(-STDERR_LINES);
  // An error's properties, or the output of another thread, may push its message out of the last lines.
  const message = last.some(errorIn) ? undefined : lines.findLast(errorIn);
  return [...(message ? [message, "…"] : []), ...last].join("\n");
}

/** Names the error of such a crash, for the tables, which have no room for a trace. */
export function hiddenCrashHint({ verdict, errors, output }: JudgedRun): string | undefined {
  const error = verdict === "WA" ? (errorIn(errors) ?? errorIn(output)) : undefined;
  return error && `It prints the error ${quote(error)}, though it ends with exit status 0.`;
}

function errorIn(text: string): string | undefined {
  const nameWithPackage = Array.from(text.matchAll(ERROR_LINE)).at(-1)?.[1];
  return nameWithPackage?.split(".").at(-1);
}
