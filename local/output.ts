// What `npm run local` prints: text for people, or with --json one object a line and the rest on standard error.
import { Reporter } from "../lib/cli/reporter.ts";
import { printError, printIfRead } from "../lib/cli/terminal.ts";
import { jsonLine, printable } from "../lib/io/text/quoting.ts";
import type { Outcome } from "../lib/results/outcome.ts";
import type { DeadLetter } from "./lambda.ts";
import { clientSettings, REGION, type S3Access } from "./s3-access.ts";

export interface RunResult {
  /** The summary, as it is stored in the work bucket. */
  summary: object;
  /** The summary as the text of an alert. */
  message: string;
}

export type Output = ReturnType<typeof newOutput>;

const printableLines = (text: string): string => text.split(/\n+/).map(printable).join("\n  ");

export function newOutput(isJson: boolean, stopping: AbortSignal) {
  const reporter = new Reporter({ progress: false });
  let printed: Promise<unknown> = Promise.resolve();

  /** Under --json, the event takes the place of the text. */
  function print(printText: () => unknown, event?: object): void {
    // Stopping the stack makes the work in progress fail. Those failures are expected, so print nothing more.
    if (stopping.aborted) return;
    printed = printed.then(isJson && event ? () => printIfRead(`${jsonLine(event)}\n`) : printText);
  }

  function ready(access: S3Access, bucket: string, prefix: string): void {
    const { endpoint, accessKeyId, secretAccessKey } = access;
    const lines = [
      "The stack is ready. In another terminal:\n",
      "  unset AWS_PROFILE AWS_SESSION_TOKEN",
      ...Object.entries(clientSettings(access)).map(([name, value]) => `  export ${name}=${value}`),
      `  aws s3 cp examples/office.in s3://${bucket}/${printable(prefix)} --endpoint-url ${endpoint}\n`,
      "Enter starts a scheduled run. Ctrl-C ends the stack.",
      "The first answers can take 15 seconds, while SeaweedFS warms up.\n\n",
    ];
    const event = { event: "ready", endpoint, bucket, region: REGION, accessKeyId, secretAccessKey };
    print(() => printIfRead(lines.join("\n")), event);
  }

  function outcome(outcome: Outcome): void {
    print(() => reporter.add(outcome).then(() => reporter.flush()), { event: "outcome", ...outcome });
  }

  function deadLetter(input: string, letter: DeadLetter): void {
    const message = `the function failed on every try: ${letter.MessageAttributes.ErrorMessage}`;
    outcome({ input, status: "failed", error: { code: "function-failed", message: printableLines(message) } });
    note(`The failure queue would hold ${jsonLine(letter)}`);
  }

  function summary({ summary, message }: RunResult): void {
    print(() => printIfRead(`The run has ended.\n  ${printableLines(message)}\n`), { event: "summary", ...summary });
  }

  const note = (text: string): void => print(() => printError(printableLines(text)));
  return { ready, outcome, deadLetter, summary, note };
}
