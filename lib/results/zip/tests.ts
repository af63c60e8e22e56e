import { InputError } from "../../puzzle/input-error.ts";
import { baseName, fileBehindPlaceholder } from "../../store/keys.ts";
import type { Entry } from "../../store/store.ts";
import { type Kind, kindOfMember } from "../names.ts";
import { classify, type File, type PassedOver, type Test } from "../pairing/classify.ts";
import { type Archive, isRefusedMember, openArchive } from "./archive.ts";
import type { Member } from "./member.ts";

/** Its name and path are made when they are asked for. Kept for 200,000 members, they would take 50 MB. */
export class MemberFile implements File {
  readonly #zip: string;
  /** Its path within the zip. */
  readonly key: string;
  readonly kind: Kind;
  readonly scope: File["scope"];
  readonly isPlaceholder: boolean;
  readonly member: Member;

  constructor(zip: string, stored: string, member: Member, scope: File["scope"]) {
    this.#zip = zip;
    this.key = fileBehindPlaceholder(stored) ?? stored;
    this.kind = kindOfMember(this.key);
    this.scope = scope;
    this.isPlaceholder = this.key !== stored;
    this.member = member;
  }

  get name(): string {
    return `${this.#zip}/${this.key}`;
  }

  get path(): string {
    return `/${this.key}`;
  }
}

export interface ZipTests {
  archive: Archive;
  tests: Test<MemberFile>[];
  passedOver: PassedOver<MemberFile>[];
}

/** The tests in a zip, with the answers in it and in `answerZips`. `nameOf` says what to call each zip. */
export async function testsInZip(zip: Entry, answerZips: Entry[], nameOf: (key: string) => string): Promise<ZipTests> {
  const archive = await openArchive(zip);
  const members = membersOf(nameOf(zip.key), archive, "within");
  let files = members;
  for (const each of answerZips) files = files.concat(membersOf(nameOf(each.key), await openAnswers(each), "answers"));
  const { tests, passedOver } = classify(files.filter(({ kind }) => kind !== "hidden" && kind !== "left-out"));
  // A refused member makes a test set invalid. But an encrypted zip of photos is no test set.
  const inputs = new Set(tests.map(({ input }) => input));
  for (const input of inputs.size > 0 ? members : []) {
    if (isRefusedMember(input.key, input.member) && !inputs.has(input))
      tests.push({ input, answers: [], otherwise: "other" });
  }
  return { archive, tests, passedOver };
}

function openAnswers(zip: Entry): Promise<Archive> {
  return openArchive(zip).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError("mismatch", `${baseName(zip.key)} holds no answers: ${error.message}`, { fix: error.fix });
  });
}

function membersOf(zip: string, archive: Archive, scope: File["scope"]): MemberFile[] {
  const files = Array.from(archive, ([stored, member]) => new MemberFile(zip, stored, member, scope));
  // A placeholder may be left over beside the file itself.
  return files.filter(({ key, isPlaceholder }) => !(isPlaceholder && archive.has(key)));
}
