// A zip from Windows does not say which encoding its names have. So the answers take their inputs' own bytes, and
// unpack beside them whatever the unpacking program guesses.
import { isAscii, isUtf8 } from "node:buffer";
import yauzl from "yauzl";
import { resultNames } from "../names.ts";
import type { RawName } from "./pack.ts";

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

/** A member's path as text, with `/` between its segments. */
export async function memberName(entry: yauzl.Entry): Promise<string> {
  const { generalPurposeBitFlag: flags, fileNameRaw, extraFields } = entry;
  const name =
    flags & UTF8_FLAG || hasUnicodePath(entry)
      ? yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true)
      : await readablePath(fileNameRaw, "cp437");
  return name.replace(/[\\/](\.?[\\/])*/g, "/").replace(/^\.\//, "");
}

/** For pairing and messages only. Reads UTF-8 and Korean. Other names get a character for each byte, so they still differ. */
export async function readablePath(bytes: Buffer, otherwise: "cp437" | "latin1"): Promise<string> {
  if (isUtf8(bytes)) return bytes.toString();
  const { decode } = (await import("iconv-lite")).default;
  const readable = (segment: string): string => {
    const korean = decode(Buffer.from(segment, "latin1"), "cp949");
    // In Shift JIS and GBK, the second byte of a letter may be that of a backslash.
    const masked = segment.replace(/(?<=[\x80-\xff])\\/g, "?");
    return korean.includes("\ufffd") ? decode(Buffer.from(masked, "latin1"), otherwise) : korean;
  };
  // A folder must read the same whatever its files are called.
  return bytes.toString("latin1").split("/").map(readable).join("/");
}

/** The name for the answers to `entry`. Undefined if its text is beyond doubt. */
export function rawAnswersName(entry: yauzl.Entry): RawName | undefined {
  if (isAscii(entry.fileNameRaw) || hasUnicodePath(entry)) return undefined;
  const bytes = Buffer.from(resultNames(entry.fileNameRaw.toString("latin1")).answers, "latin1");
  return { bytes, isUtf8: (entry.generalPurposeBitFlag & UTF8_FLAG) > 0, madeBy: entry.versionMadeBy };
}

function hasUnicodePath({ extraFields }: yauzl.Entry): boolean {
  return extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);
}
