import { drain } from "../../io/streams/bytes.ts";
import { type Format, requireFormat } from "../../puzzle/formats.ts";
import { StrictForm } from "../../puzzle/parse/strict-form.ts";
import { AnswerStream } from "../../results/solving/answer-stream.ts";
import { Exit } from "../exit.ts";
import { readInput } from "../input-file.ts";

// Fixed by the problem package format.
const [VALID, INVALID] = [42, 43];

export async function validate(path: string | undefined, { format }: { format?: Format }): Promise<number> {
  const status = await readInput(path, async ({ bytes }) => {
    const form = new StrictForm();
    const answers = new AnswerStream({ size: 0, read: () => form.watch(bytes) });
    await drain(answers);
    requireFormat(format, answers.format);
    form.end();
    return Exit.ok;
  });
  return status === Exit.ok ? VALID : INVALID;
}
