import yauzl from "yauzl";
import { bytesOf, collect } from "../../io/streams/bytes.ts";
import { grouped } from "../../io/text/numbers.ts";
import { CorruptArchive, InputError } from "../../puzzle/input-error.ts";
import { decode } from "../../puzzle/parse/decode.ts";
import { isHidden } from "../../store/keys.ts";
import type { Entry } from "../../store/store.ts";
import { isLeftOutOfPackage, isPathTraversal } from "../names.ts";
import { BlockReader } from "./block-reader.ts";
import { DEFLATED, type Member, ReadableMember, refusedMember, STORED } from "./member.ts";
import { memberName } from "./member-names.ts";

const MAX_FILES = 100_000;
const HEAD_BYTES = 2 ** 16;
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];
const LINK = "this member is a symbolic link; pack the file itself, as zip does without -y";

/** The files in a zip by their paths, in the order in which they are stored. */
export type Archive = ReadonlyMap<string, Member>;

/** True if it makes the whole zip invalid. A link, or clutter such as __MACOSX, only matters to whoever reads it. */
export function isRefusedMember(name: string, { refusal, linkText }: Member): boolean {
  return refusal !== undefined && !linkText && !isLeftOutOfPackage(name) && (isPathTraversal(name) || !isHidden(name));
}

/** Reads the zip's directory. A member's data is read when it is asked for. */
export async function openArchive(file: Entry): Promise<Archive> {
  const reader = new BlockReader(file);
  const members = new Map<string, Member>();
  const starts = new Map<string, number>();
  for await (const entry of directoryOf(reader, file)) {
    const name = await memberName(entry);
    if (name.endsWith("/")) continue;
    const reason = reasonToRefuse(name, entry, members);
    members.set(name, reason ? refusedMember(reason) : fileOrLink(reader, entry));
    starts.set(name, entry.relativeOffsetOfLocalHeader);
    if (members.size > MAX_FILES)
      throw new InputError("too-large", `the zip has more files than the limit of ${grouped(MAX_FILES)}`);
  }
  // The directory may have another order than the data.
  return new Map([...members].sort(([a], [b]) => (starts.get(a) as number) - (starts.get(b) as number)));
}

function fileOrLink(reader: BlockReader, entry: yauzl.Entry): Member {
  const content = new ReadableMember(reader, entry);
  const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
  return isLink ? { ...refusedMember(LINK), linkText: content } : content;
}

async function* directoryOf(reader: BlockReader, file: Entry): AsyncIterable<yauzl.Entry> {
  try {
    const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, file.size, options);
    yield* zip.eachEntry();
  } catch (error) {
    // yauzl reports bad data as a plain Error, and passes on what reading threw.
    if (error === reader.readError || !(error instanceof Error) || error.constructor !== Error) throw error;
    if (!/^end of central directory/i.test(error.message)) throw new CorruptArchive("zip", error.message);
    await refuseOtherKind(file);
    throw new CorruptArchive("zip", "it is cut short, or not a zip");
  }
}

/** The parser names what else a file may be, such as a Git LFS pointer or a tar archive. */
async function refuseOtherKind(file: Entry): Promise<void> {
  if (file.size === 0) return;
  const head = await collect(file.read({ start: 0, end: Math.min(file.size, HEAD_BYTES) }));
  if (head.toString("latin1", 0, 2) === "PK") return;
  await collect(decode(bytesOf(head)), 1).catch((error: unknown) => {
    // The head of a gzip file is bound to be cut short.
    if (!(error instanceof CorruptArchive)) throw error;
  });
}

function reasonToRefuse(name: string, entry: yauzl.Entry, earlier: Archive): string | undefined {
  if (isPathTraversal(name)) return "this member's path leads outside the zip (path traversal)";
  if (earlier.has(name)) return "the zip holds two members of this name";
  if (entry.isEncrypted()) return "this member is encrypted; pack the zip again without a password";
  if (entry.compressionMethod === STORED || entry.compressionMethod === DEFLATED) return undefined;
  return `this member is packed with method ${entry.compressionMethod}; pack the zip again with deflate`;
}
