// How learning platforms name the entries of a class's download.
import { collect } from "../../../io/streams/bytes.ts";
import { InputError } from "../../../puzzle/input-error.ts";
import type { SubmittedFile } from "./download.ts";

/** After the name comes the kind of submission, and then a folder's end or a file's own name. */
const MOODLE = /^([^/]+?)_assignsubmission_[a-z]*_?\/?(.*)$/s;
/** `NAME_[LATE_]USERID_FILEID_FILE`. A text or a link that was typed in has no file id. */
const CANVAS = /^([^/]*?)_(?:LATE_)?(\d+)_(?:\d+_([^/]+)|((?:text|link)\.html))$/i;
const CANVAS_IDS = /^[^/]*?_\d+_\d+_(?=[^/]+$)/;
/** `TITLE_USER_attempt_DATE_FILE`, or the receipt `TITLE_USER_attempt_DATE.txt`. */
const BLACKBOARD = /^([^/]+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s;
const GRADESCOPE = /^(submission_\d+)\/(.*)$/s;
const METADATA = "submission_metadata.yml";

/** Whose a file is. */
interface Owner {
  /** It tells apart two students of one name. */
  id: string;
  student: string;
  /** As the student named it. It is empty for a file that does not count. */
  name: string;
}

type Owners = (path: string) => Owner | undefined;

export const isPlatformFolder = (folder: string): boolean =>
  [MOODLE, BLACKBOARD, GRADESCOPE].some((pattern) => pattern.test(folder));

export const isMetadata = ({ name }: SubmittedFile): boolean => name === METADATA;

/** The result gives no owner for a file that no platform has named. */
export async function ownersIn(files: SubmittedFile[]): Promise<Owners> {
  const platforms = [moodle, await blackboard(files), canvas(files), await gradescope(files)];
  return (path) => platforms.map((ownerOf) => ownerOf(path)).find(Boolean);
}

function moodle(path: string): Owner | undefined {
  const [, student, name = ""] = MOODLE.exec(path) ?? [];
  return student ? { id: student.normalize(), student, name } : undefined;
}

function canvas(files: SubmittedFile[]): Owners {
  const ids = files.flatMap(({ name }) => CANVAS_IDS.exec(name) ?? []);
  // In `hw_3_20260001_ann.py`, a small number that all files share is that of the assignment.
  const userIds = new Set(files.map(({ name }) => Number(CANVAS.exec(name)?.[2] ?? 0)).filter(Boolean));
  if (userIds.size === 1 && Math.min(...userIds) < 100) return () => undefined;
  return (path) => {
    const [, user, userId, file, typed = ""] = CANVAS.exec(path) ?? [];
    // Canvas gives no two files one id, so `bfs_2026_03_ann.py` and `bfs_2026_03_bo.py` are two students.
    if (!userId || ids.filter((id) => path.startsWith(id)).length > 1) return undefined;
    const student = `${user}_${userId}`;
    // A file that is handed in again gets `-1`, then `-2`.
    return { id: student, student, name: file?.replace(/-\d+(?=\.[^.]+$)/, "") ?? typed };
  };
}

async function blackboard(files: SubmittedFile[]): Promise<Owners> {
  const lastDates = new Map<string, string>();
  const users = new Map<string, string>();
  for (const file of files) {
    const [, id, date = "", name] = BLACKBOARD.exec(file.name) ?? [];
    if (!id) continue;
    if (date > (lastDates.get(id) ?? "")) lastDates.set(id, date);
    // Both the title and the user may hold `_`. A receipt starts with `Name: NAME (USER)`, in the course's language.
    const user = name ? undefined : /^.*\((.+)\)/.exec(await textOf(file).catch(() => ""))?.[1];
    if (user && id.endsWith(`_${user}`)) users.set(id, user);
  }
  return (path) => {
    const [, id, date, name = ""] = BLACKBOARD.exec(path) ?? [];
    if (!id) return undefined;
    return { id, student: users.get(id) ?? id.replace(/^.*_/s, ""), name: date === lastDates.get(id) ? name : "" };
  };
}

async function gradescope(files: SubmittedFile[]): Promise<Owners> {
  const metadata = files.find(isMetadata);
  if (!metadata) return () => undefined;
  const { parseDocument, isSeq } = await import("yaml");
  const document = parseDocument(await textOf(metadata), { schema: "failsafe" });
  const [fault] = document.errors;
  if (fault) throw new InputError("not-text", `${METADATA}: ${fault.message.split(":\n")[0]}`);
  return (path) => {
    const [, id, name = ""] = GRADESCOPE.exec(path) ?? [];
    if (!id) return undefined;
    const submitters = document.getIn([id, ":submitters"]);
    const names = isSeq(submitters) ? submitters.items.map((_, at) => submitters.getIn([at, ":name"])) : [];
    return { id, student: names.filter(Boolean).join(", ") || id, name };
  };
}

async function textOf(file: SubmittedFile): Promise<string> {
  if (file.error) throw file.error;
  return (await collect(file.read(), 2 ** 26)).toString();
}
