// Lists a folder or a zip that students have filled. It follows no link, and unpacks nothing.
import { createReadStream, lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import yauzl from "yauzl";
import { bytesOf } from "../../../io/streams/bytes.ts";
import { ioError } from "../../../io/system-error.ts";
import { InputError } from "../../../puzzle/input-error.ts";
import { openArchive } from "../../../results/zip/archive.ts";
import { memberName, readablePath } from "../../../results/zip/member-names.ts";
import { fileEntry } from "../../../store/disk/entry.ts";
import { isHidden } from "../../../store/keys.ts";
import type { Content } from "../../../store/store.ts";

export interface SubmittedFile extends Content {
  /** With `/` between its segments. Folders are listed too, since a student's may be empty, and end in `/`. */
  name: string;
  /** For messages. It may lead through zips. */
  path: string;
  /** Why it cannot be read: an InputError if the student is the cause. */
  error?: unknown;
}

const NO_CONTENT = { size: 0, read: () => bytesOf("") };

/** `folderOnDisk` is in bytes, because a zip from Windows may unpack to names that are not UTF-8. */
export async function filesInFolder(
  root: string,
  folder = "",
  folderOnDisk = Buffer.from(root),
): Promise<SubmittedFile[]> {
  const listed = readdirSync(folderOnDisk, "buffer").map(async (bytes) => {
    const name = folder + (await readablePath(bytes, "latin1"));
    const file = { ...NO_CONTENT, name, path: join(root, name) };
    const onDisk = Buffer.concat([folderOnDisk, Buffer.from("/"), bytes]);
    if (isHidden(name)) return [];
    try {
      const stats = lstatSync(onDisk);
      if (stats.isFile()) return { ...file, size: stats.size, read: () => createReadStream(onDisk) };
      if (!stats.isDirectory()) throw new InputError("not-text", "this is a link or a device; hand in the file itself");
      return [{ ...file, name: `${name}/`, path: `${file.path}/` }, ...(await filesInFolder(root, `${name}/`, onDisk))];
    } catch (error) {
      return { ...file, error: ioError(error, `read ${name}`) };
    }
  });
  return (await Promise.all(listed)).flat();
}

/** `shownAs` is the path to report, if `zip` is a copy. */
export async function filesInZip(zip: string, shownAs = zip): Promise<SubmittedFile[]> {
  const members = await openArchive(fileEntry(zip, statSync(zip), undefined));
  const files: SubmittedFile[] = [];
  // An Archive has no folders.
  const directory = await yauzl.openPromise(zip, { decodeStrings: false, validateEntrySizes: false });
  for await (const entry of directory.eachEntry()) {
    const name = await memberName(entry);
    const member = members.get(name);
    const content = member && { size: member.size, error: member.refusal, read: () => member.read() };
    files.push({ ...NO_CONTENT, ...content, name, path: `${shownAs}/${name}` });
  }
  return files;
}
