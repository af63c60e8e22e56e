// `zip -r` stores answers far from their inputs, in no useful order. Jumping between them would cost a request for each
// member, so the zip is read twice from front to back: once for the distant answers, then once for the inputs.
import type { Test } from "../pairing/classify.ts";
import { type Member, ReadableMember } from "./member.ts";
import type { MemberFile } from "./tests.ts";

const MAX_HELD_BYTES = 2 ** 26;
const MAX_GAP_BYTES = 2 ** 18;

/** Reads the answers that do not lie next to their inputs into memory. Those that do not fit cost their own requests. */
export async function holdDistantAnswers(tests: Test<MemberFile>[]): Promise<void> {
  const distant = tests.flatMap(({ input, answers }) =>
    answers.map(({ member }) => member).filter((member) => !isNear(input.member, member)),
  );
  const readable = [...new Set(distant)].filter((member) => member instanceof ReadableMember);
  const wanted = readable.reduce((sum, member) => sum + (member.isSmall ? member.packedSize : 0), 0);
  // One buffer for all, since a buffer of its own would cost each member another 250 bytes.
  let free = Buffer.allocUnsafe(Math.min(wanted, MAX_HELD_BYTES));
  for (const member of readable.sort((a, b) => a.start - b.start)) {
    member.usesBlocks = member.isSmall && member.packedSize <= free.length;
    if (!member.usesBlocks) continue;
    await member.hold(free);
    free = free.subarray(member.packedSize);
  }
}

function isNear(input: Member, answers: Member): boolean {
  if (!(input instanceof ReadableMember && answers instanceof ReadableMember)) return false;
  const gap = Math.max(
    input.start - answers.start - answers.packedSize,
    answers.start - input.start - input.packedSize,
  );
  return input.reader === answers.reader && gap <= MAX_GAP_BYTES;
}
