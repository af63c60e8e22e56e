import type { Bytes } from "../../io/streams/bytes.ts";
import { KeptCopy } from "../../io/streams/kept-copy.ts";
import { type ErrorDetails, InputError } from "../../puzzle/input-error.ts";
import { baseName } from "../../store/keys.ts";
import { firstMismatch, toCompare } from "../comparing/compare.ts";
import { refusalOf } from "../error-file.ts";
import { resultNames } from "../names.ts";
import { detailsOf } from "../outcome.ts";
import { AnswerStream, ByteBudget, SizeLimitError } from "../solving/answer-stream.ts";
import type { Finding, Job } from "../solving/job.ts";
import { unlessSkipped } from "../solving/skipping.ts";
import { holdDistantAnswers } from "./distant-answers.ts";
import { type Member, refusedMember } from "./member.ts";
import { pack, type RawName } from "./pack.ts";
import { testsInZip } from "./tests.ts";

// Every member is checked before anything is written. Answers beyond this much are not kept, but solved again.
const MAX_KEPT_BYTES = 16 * 2 ** 20;
const MAX_NAME_BYTES = 65_535;
const NAME_TOO_LONG = "the name of its answers would pass a zip's limit of 65,535 bytes; shorten it";

/** The files of the result zip, by name. `bytes` are the answers to `member`, unless it must be solved again. */
type Results = Map<string, { member: Member; bytes: Buffer | undefined }>;

/** A zip has one result: the answers of all its inputs, or an error that names every bad member. */
export async function solveZip({
  input: zip,
  theirAnswers,
  writeAnswers,
  onArchive,
  ...limits
}: Job): Promise<Finding> {
  const { archive, tests } = await testsInZip(zip, theirAnswers ? [theirAnswers] : [], baseName);
  onArchive?.([...archive.keys()]);
  const budget = new ByteBudget(limits);
  budget.expect(tests.reduce((sum, { input }) => sum + input.member.size, 0));
  await holdDistantAnswers(tests);

  const results: Results = new Map();
  const errors: ErrorDetails[] = [];
  // A message is built from many small strings. The clone holds it in one, in a third of the memory.
  const addError = (error: InputError, member: string) => errors.push(structuredClone({ ...detailsOf(error), member }));
  let [cases, hasCompared] = [0, false];
  let room = theirAnswers ? 0 : MAX_KEPT_BYTES;

  for (const { input, answers: files } of tests) {
    const { name, key, kind, member } = input;
    const resultName = resultNames(key).answers;
    const answers = new AnswerStream(member, budget);
    const kept = new KeptCopy(room);
    try {
      const given = await toCompare(files.map((file) => ({ name: file.name, content: file.member })));
      const mayBeSkipped = given.length === 0;
      // Their zip stands in for our result, so it must hold all that ours would.
      if (theirAnswers && kind === "input" && !files.some(({ scope }) => scope === "answers")) {
        given.push({ name: `${baseName(theirAnswers.key)}/${resultName}`, content: refusedMember("it is missing") });
      }
      const compare = async () => ({ mismatch: await firstMismatch(name, kept.of(answers), given) });
      const solved = await (mayBeSkipped ? unlessSkipped(key, member.linkText ?? member, compare) : compare());
      if (!solved) continue;
      if (kind === "input") {
        if (results.has(resultName))
          throw new InputError("not-text", `another member also needs the name ${resultName}`);
        if (Buffer.byteLength(resultName) > MAX_NAME_BYTES) throw new InputError("too-large", NAME_TOO_LONG);
        const bytes = kept.bytes();
        results.set(resultName, { member, bytes });
        room -= bytes?.length ?? 0;
      }
      if (solved.mismatch) addError(solved.mismatch, key);
      hasCompared ||= given.length > 0;
      cases += answers.cases;
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof SizeLimitError) throw error;
      addError(error, key);
    }
  }

  if (errors.length > 0) return refusalOf(zip.key, errors);
  if (theirAnswers || results.size === 0) return hasCompared ? { status: "agrees", cases } : { status: "skipped" };
  await writeAnswers(pack(filesOf(results)));
  return { status: "solved", cases };
}

function* filesOf(results: Results): Iterable<[string | RawName, Buffer | Bytes]> {
  for (const [name, { member, bytes }] of results)
    yield [member.rawAnswersName ?? name, bytes ?? new AnswerStream(member)];
}
