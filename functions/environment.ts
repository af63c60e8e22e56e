// What the handlers take from Lambda: their buckets, their options and their log.
import { Console } from "node:console";
import type { Context } from "aws-lambda";
import { jsonLine } from "../lib/io/text/quoting.ts";
import { isInputBelow, stemOfAnswers } from "../lib/results/names.ts";
import type { S3Store } from "../lib/store/s3/s3-store.ts";

// Lambda's global console puts text before each line, and Logs Insights is only sure to read a line that is JSON alone.
const plainConsole = new Console(process.stdout, process.stderr);

export type LambdaContext = Partial<Pick<Context, "getRemainingTimeInMillis" | "awsRequestId">>;

/** The handlers that answer inputs are given this, so that a test can give them another store or shorter time-outs. */
export type OpenBucket = (name: string, signal?: AbortSignal) => S3Store;

export function isOurInput(key: string): boolean {
  return isInputBelow(inputPrefix(), key);
}

/** True for N.out, N.ans and N.out.zip wherever an input could lie. */
export function isOurAnswers(key: string): boolean {
  const stem = stemOfAnswers(key);
  return stem !== key && isOurInput(`${stem}.in`);
}

/** An N.ans is looked for under each Unicode spelling of its key, but a function may read nothing outside its prefix. */
export function withinPrefix(store: S3Store): S3Store {
  return {
    ...store,
    stat: async (key, options) => (key.startsWith(inputPrefix()) ? store.stat(key, options) : undefined),
  };
}

function inputPrefix(): string {
  return process.env.INPUT_PREFIX ?? "";
}

export function replacesAnswers(): boolean {
  return process.env.REPLACE_ANSWERS === "true";
}

export function log(level: "INFO" | "WARN" | "ERROR", fields: object, context: LambdaContext | undefined): void {
  plainConsole[level === "INFO" ? "log" : "error"](jsonLine({ level, ...fields, requestId: context?.awsRequestId }));
}
