// A temporary file has its process id in its name, so that a later run can tell whether it is still in use.
import { lstatSync, opendirSync, rmSync } from "node:fs";
import { codeOf } from "../system-error.ts";

// Process ids repeat, above all in containers.
const OWNER = `${process.pid}-${Math.random().toString(36).slice(2)}-`;
let count = 0;

/** A name that no other write has, in any process. */
export function uniqueName(prefix: string): string {
  return `${prefix}${OWNER}${count++}`;
}

/** Removes what killed runs left. A live writer on another machine looks killed, and finds its file missing. */
export function removeAbandoned(folder: string, prefix: string): void {
  try {
    const entries = opendirSync(folder, { bufferSize: 1024 });
    try {
      for (let entry = entries.readSync(); entry; entry = entries.readSync()) {
        if (entry.name.startsWith(prefix) && hasEnded(entry.name.slice(prefix.length)))
          remove(`${folder}/${entry.name}`);
      }
    } finally {
      entries.closeSync();
    }
  } catch {
    // The folder is missing or cannot be changed. Neither is a reason to stop.
  }
}

function hasEnded(owner: string): boolean {
  const pid = Number(/^(\d+)-/.exec(owner)?.[1]);
  return pid > 0 && !owner.startsWith(OWNER) && !isOtherProcess(pid);
}

/** True if a process other than this one has that id. */
export function isOtherProcess(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}

function remove(path: string): void {
  const stats = lstatSync(path);
  // Another user could swap a link into their folder while we empty it, and so make us delete other files.
  if (stats.isDirectory() && process.getuid && stats.uid !== process.getuid()) return;
  rmSync(path, { recursive: true, force: true });
}
