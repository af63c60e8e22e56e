// Node can neither set a child's resource limits nor read what it has used. A shell around the program does both.
import { spawnSync } from "node:child_process";
import { MAX_FILE_BYTES, NEAR_SHARE, type RunLimits } from "./limits.ts";

const GNU_TIME = "/usr/bin/time";
const PEAK_FORMAT = ["-f", "peak %M"];
const BLOCK_BYTES = 512;

// The shell writes its report to standard error, so the program's standard error is passed in as descriptor 3.
const WITH_OWN_ERRORS = ["/bin/sh", "-c", 'exec "$@" 2>&3 3>&- 4>&-', "sh"];

let hasGnuTime: boolean | undefined;

/** The stack may take the whole memory limit. `procTable` explains `marker`. */
export function wrapped(command: string[], { seconds, megabytes, outputBytes }: RunLimits, marker: number): string[] {
  hasGnuTime ??= /^peak \d/.test(String(spawnSync(GNU_TIME, [...PEAK_FORMAT, "/bin/sh", "-c", ":"]).stderr));
  const script = [
    "ulimit -c 0",
    // Only the soft limit, so that a program can raise it.
    `ulimit -S -s ${Math.ceil(megabytes * 1024)} || ulimit -S -s "$(ulimit -H -s)"`,
    `ulimit -f ${Math.ceil((MAX_FILE_BYTES + outputBytes) / BLOCK_BYTES)}`,
    // `supervise` ends the program sooner. This limit is for a child that leaves the group of a killed judge.
    `ulimit -t ${Math.ceil(seconds * (1 + NEAR_SHARE)) + 2}`,
    `ulimit -m ${marker}`,
    // Descriptor 4 is a pipe from the judge. It closes if the judge is killed, and the whole group then ends.
    "(read -r _ <&4; kill -s KILL 0) &",
    '"$@"',
    "status=$?",
    "times >&2",
    "exit $status",
  ].join("\n");
  const measuring = hasGnuTime ? [GNU_TIME, ...PEAK_FORMAT] : [];
  return ["/bin/sh", "-c", script, "sh", ...measuring, ...WITH_OWN_ERRORS, ...command];
}

/** What the shell reported. A shell that was killed reports nothing. */
export function parseReport(report: string): { seconds: number | undefined; kilobytes: number | undefined } {
  const childTimes = /(\d+)m([\d.]+)s (\d+)m([\d.]+)s\n$/.exec(report)?.slice(1).map(Number);
  const peak = /^peak (\d+)$/m.exec(report)?.[1];
  return {
    seconds: childTimes?.reduce((sum, part, index) => sum + (index % 2 === 0 ? 60 * part : part), 0),
    kilobytes: peak === undefined ? undefined : Number(peak),
  };
}
