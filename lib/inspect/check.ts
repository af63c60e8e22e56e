import { Answering } from "../pipeline/answering.ts";
import { drain } from "../pipeline/bytes.ts";
import { firstMismatch } from "../pipeline/compare.ts";
import { baseName } from "../pipeline/names.ts";
import { faultOf, type Outcome } from "../pipeline/outcome.ts";
import { isSomethingElse } from "../pipeline/something-else.ts";
import type { Content } from "../pipeline/store.ts";
import type { Bytes } from "../puzzle/decode.ts";
import { InputError } from "../puzzle/input-error.ts";
import { strictly } from "./strict.ts";
import type { Test } from "./test-set.ts";

type Verdict = Outcome<"agrees" | "disagrees" | "unanswered" | "invalid" | "failed">;

/** Compares an input with all the answers that came with it. What `run` would skip has no verdict. */
export async function checkTest(test: Test, { strict }: { strict?: boolean }): Promise<Verdict | undefined> {
  try {
    const content = await test.open();
    try {
      return await (strict
        ? strictly(content.read(), (bytes) => compare(test, content, bytes))
        : compare(test, content));
    } catch (error) {
      const isRefused = error instanceof InputError && error.code !== "not-strict";
      if (isRefused && (await isSomethingElse(test.name, content))) return undefined;
      throw error;
    }
  } catch (error) {
    return { input: test.name, status: error instanceof InputError ? "invalid" : "failed", error: faultOf(error) };
  }
}

async function compare(test: Test, content: Content, bytes: Bytes = content.read()): Promise<Verdict> {
  const ours = new Answering({ size: content.size, read: () => bytes });
  const files = await test.answers();
  const [first] = files;
  if (!first) {
    await drain(ours);
    return { input: test.name, status: "unanswered", cases: ours.cases };
  }
  const mismatch = await firstMismatch(
    ours,
    files.map(({ name, content }) => ({ name: baseName(name), content })),
  );
  if (mismatch) return { input: test.name, status: "disagrees", cases: ours.cases, error: faultOf(mismatch) };
  return { input: test.name, status: "agrees", result: first.name, cases: ours.cases };
}
