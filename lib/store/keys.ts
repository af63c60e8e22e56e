// Bounds the work for a zip's member with thousands of folders in its name.
const MAX_RESPELLED_SEGMENTS = 8;

export function baseName(key: string): string {
  return key.slice(key.lastIndexOf("/") + 1);
}

/** What comes before the base name. It is empty, or ends in `/`. */
export function folderOf(key: string): string {
  return key.slice(0, key.lastIndexOf("/") + 1);
}

/** `a/` and `a/b/` for `a/b/c`, and also for `a/b/`. */
export function foldersOnPath(key: string): string[] {
  return [...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index + 1));
}

/** The prefix as a folder, so that `tests` never covers `tests2/`. */
export function asFolder(prefix: string): string {
  return prefix === "" || prefix.endsWith("/") ? prefix : `${prefix}/`;
}

/** The same for names that differ only in letter case or Unicode normalisation. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}

export function isHidden(path: string): boolean {
  // A segment `.` is no hidden name. Some tools leave it in a key, as in `./1.in`.
  return /(^|\/)(\.(?!\/)|(__MACOSX|node_modules)(\/|$))/i.test(path);
}

/** iCloud keeps the hidden placeholder `.2.in.icloud` for a `2.in` that is not on the disk. Gives `2.in` for it. */
export function fileBehindPlaceholder(key: string): string | undefined {
  if (!key.endsWith(".icloud")) return undefined;
  const [, folder = "", name] = /^(.*\/)?\.([^/]+)\.icloud$/s.exec(key) ?? [];
  return name && folder + name;
}

/**
 * The key in other Unicode normalisations: macOS decomposes letters (NFD), and other systems compose them (NFC).
 * The first segments may keep their spelling, as a prefix does to which both kinds of system upload.
 */
export function otherSpellings(key: string): string[] {
  if (!/\P{ASCII}/u.test(key)) return [];
  const starts = [...key.matchAll(/(?<=^|\/)[^/]*?\P{ASCII}/gu)].slice(0, MAX_RESPELLED_SEGMENTS);
  const spellings = starts.flatMap(({ index }) =>
    ["NFC", "NFD"].map((form) => key.slice(0, index) + key.slice(index).normalize(form)),
  );
  return [...new Set(spellings)].filter((spelling) => spelling !== key);
}

/** The key, and then its `otherSpellings`. */
export function allSpellings(key: string): string[] {
  return [key, ...otherSpellings(key)];
}

/** True if a walk of `folder`, which ends in `/`, comes to `path`. */
export function reaches(folder: string, path: string): boolean {
  return path.startsWith(folder) && !isHidden(path.slice(folder.length));
}

/** The reverse of `fileBehindPlaceholder`. */
export function placeholderFor(key: string): string {
  return key.replace(/[^/]+$/, ".$&.icloud");
}
