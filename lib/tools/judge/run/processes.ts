// Finds the processes of one run, and reads what they use.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;
const EXITING_FLAG = 4;

export interface ProcessUsage {
  pid: number;
  seconds: number;
  /** Its anonymous resident memory now, which leaves out shared libraries. */
  kilobytes: number;
  peakKilobytes: number;
  /** It is running, or waits for a processor or the disk. */
  isBusy: boolean;
}

export interface ProcessTable {
  readonly pollMs: number;
  /** The living processes of the run that `leader` started. */
  list(leader: number): ProcessUsage[];
}

/** Call it just before the run starts. Undefined where processes cannot be measured. */
export function processTable(marker: number): ProcessTable | undefined {
  if (process.platform === "win32") return undefined;
  return existsSync("/proc/self/limits") ? procTable(marker) : psTable;
}

/**
 * A child can leave its session and lose its parent, but it inherits resource limits. So each run gets a random limit
 * on its resident set, `marker` kilobytes, which Linux shows and does not enforce.
 */
function procTable(marker: number): ProcessTable {
  const markerLine = new RegExp(`^Max resident set +\\d+ +${marker * 1024} `, "m");
  let isMember = new Map(numbersIn("/proc").map((pid) => [pid, false]));
  return {
    pollMs: 20,
    list(leader) {
      const belongs = (pid: number): boolean =>
        Number(statFields(`/proc/${pid}`)[3]) === leader || markerLine.test(readProc(`/proc/${pid}/limits`));
      isMember = new Map(numbersIn("/proc").map((pid) => [pid, isMember.get(pid) ?? belongs(pid)]));
      return [...isMember].flatMap(([pid, member]) => (member ? (usageOf(pid) ?? []) : []));
    },
  };
}

function usageOf(pid: number): ProcessUsage | undefined {
  const fields = statFields(`/proc/${pid}`);
  const [state, threads] = [fields[0], Number(fields[17])];
  // A process that exits runs no more code, and the kernel takes milliseconds to clear away a sandbox's last one.
  if (state === undefined || (Number(fields[6]) & EXITING_FLAG && threads <= 1)) return undefined;
  const status = readProc(`/proc/${pid}/status`);
  const kilobytes = (name: string): number => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
  const isThreadBusy = (thread: number) => /[RD]/.test(statFields(`/proc/${pid}/task/${thread}`)[0] ?? "");
  return {
    pid,
    // Its own user and system time, and those of the children that it has waited for.
    seconds: fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND,
    kilobytes: kilobytes("RssAnon"),
    peakKilobytes: kilobytes("VmHWM"),
    isBusy: /[RD]/.test(state) || (threads > 1 && numbersIn(`/proc/${pid}/task`).some(isThreadBusy)),
  };
}

/** The fields after the program's name, which may itself hold spaces and brackets. */
function statFields(folder: string): string[] {
  const text = readProc(`${folder}/stat`);
  return text ? text.slice(text.lastIndexOf(")") + 2).split(" ") : [];
}

/** A process may end at any moment, and its files go with it. */
export function unlessEnded<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const readProc = (path: string): string => unlessEnded(() => readFileSync(path, "utf8")) ?? "";
const numbersIn = (folder: string): number[] =>
  unlessEnded(() => readdirSync(folder).map(Number).filter(Number.isInteger)) ?? [];

/** For macOS and the BSDs. It sees the leader's process group only, and no peak between two calls. */
export const psTable: ProcessTable = {
  pollMs: 100,
  list(leader) {
    const columns = ["pid", "pgid", "state", "rss", "time"].flatMap((name) => ["-o", `${name}=`]);
    const { stdout } = spawnSync("/bin/ps", ["-A", ...columns], { encoding: "utf8", env: {} });
    return (stdout ?? "").split("\n").flatMap((line) => {
      const [pid, group, state = "", rss, time = ""] = line.trim().split(/ +/);
      if (Number(group) !== leader || state.startsWith("Z")) return [];
      const seconds = time.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
      const kilobytes = Number(rss);
      return { pid: Number(pid), seconds, kilobytes, peakKilobytes: kilobytes, isBusy: /^[RDU]/.test(state) };
    });
  },
};
