import { isHidden } from "../../../store/keys.ts";
import { inNaturalOrder } from "../solutions.ts";
import type { SubmittedFile } from "./download.ts";
import { isMetadata, isPlatformFolder, ownersIn } from "./platforms.ts";

export interface Student {
  name: string;
  /** Of their first entry in the download. */
  path: string;
  /** Named as the student named them. */
  files: SubmittedFile[];
}

/** A path such as `../a.py` is in nobody's folder, and is reported in a row of its own. */
const isOutside = (path: string): boolean => /^(\.\.)?\/./.test(path);
const entryOf = (path: string): string => (isOutside(path) ? path : (path.split("/")[0] as string));
const isListed = ({ name }: SubmittedFile): boolean =>
  isOutside(name) || (entryOf(name) !== "" && !isHidden(entryOf(name)));
const entriesOf = (files: SubmittedFile[]): string[] => [...new Set(files.map(({ name }) => entryOf(name)))];

/** Gives each student the files that count for them. */
export async function studentsOf(download: SubmittedFile[]): Promise<Student[]> {
  const files = unwrapped(download.filter(isListed)).sort((a, b) => inNaturalOrder(a.name, b.name));
  const ownerOf = await ownersIn(files);
  const students = new Map<string, Student>();
  for (const file of files.filter((file) => !isMetadata(file))) {
    const entry = entryOf(file.name);
    const owner = ownerOf(file.name);
    const key = owner ? `platform/${owner.id}` : entry;
    const path = file.path.slice(0, file.path.length - file.name.length + entry.length);
    // macOS takes Korean letters apart, and a gradebook would not find such a name.
    const student = students.get(key) ?? { name: (owner?.student ?? entry).normalize(), path, files: [] };
    students.set(key, student);
    const name = (owner?.name ?? (file.name.slice(entry.length + 1) || entry)).normalize();
    if (name === "" || file.name.endsWith("/")) continue;
    // Of two files with one name, the later upload is the one to import. The other is still tried.
    const earlier = owner && student.files.find((other) => other.name === name);
    if (earlier) earlier.name = earlier.path.slice(file.path.length - file.name.length);
    student.files.push({ ...file, name });
  }
  return [...students.values()].sort((a, b) => inNaturalOrder(a.name, b.name));
}

/** A class is often zipped with the folder around it. */
function unwrapped(files: SubmittedFile[]): SubmittedFile[] {
  const [top, ...others] = entriesOf(files);
  const inside = files.map((file) => ({ ...file, name: file.name.slice(`${top}/`.length) })).filter(isListed);
  return others.length === 0 && !isPlatformFolder(`${top}/`) && entriesOf(inside).length > 1 ? inside : files;
}
