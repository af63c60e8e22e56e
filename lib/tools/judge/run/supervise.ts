// Starts a process, holds it to its limits, and ends everything that it has started.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { fstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { IoError } from "../../../io/system-error.ts";
import { MAX_FILE_BYTES, NEAR_SHARE, type RunLimits } from "./limits.ts";
import { Meter } from "./meter.ts";
import { type ProcessTable, processTable, unlessEnded } from "./processes.ts";
import { parseReport, wrapped } from "./wrapper.ts";

const MAX_REPORT_CHARACTERS = 4096;
const IDLE_GRACE_SECONDS = 1;
const POLL_MS_WITHOUT_A_TABLE = 50;
const MAX_KILL_ROUNDS = 1000;

interface Launch {
  command: string[];
  folder: string;
  environment: NodeJS.ProcessEnv;
  /** The descriptors of standard input, output and error. */
  streams: [number, number, number];
  /** The command that starts the sandbox, or nothing. */
  sandbox: string[];
}

/** How a run ended, and what it used. */
export interface Ending {
  /** As a shell gives it: 128 plus the number of the signal, if there was one. */
  status: number | null;
  exceeded: "time" | "clock" | "memory" | "output" | undefined;
  /** Null where it could not be measured. */
  seconds: number | null;
  megabytes: number | null;
}

export async function supervise(launch: Launch, limits: RunLimits, signal: AbortSignal): Promise<Ending> {
  signal.throwIfAborted();
  const marker = randomInt(2 ** 40, 2 ** 42);
  const table = processTable(marker);
  const child = start(launch, limits, marker);
  let report = "";
  child.stderr?.on("data", (chunk) => {
    report = (report + chunk).slice(-MAX_REPORT_CHARACTERS);
  });
  const leader = child.pid;
  if (leader === undefined) throw (await once(child, "error"))[0];
  const closed = once(child, "close");

  const meter = new Meter(performance.now());
  const [, output, errors] = launch.streams;
  const exceededLimit = (seconds: number, kilobytes: number): Ending["exceeded"] => {
    if (fstatSync(output).size > limits.outputBytes || fstatSync(errors).size >= MAX_FILE_BYTES) return "output";
    if (kilobytes > limits.megabytes * 1024) return "memory";
    if (seconds > limits.seconds) return "time";
    return meter.idleSeconds > limits.seconds + IDLE_GRACE_SECONDS ? "clock" : undefined;
  };
  const stop = () => killAll(child, table);
  // A run that keeps waiting for a processor must end too. That is a fault of the machine, so it gets no verdict.
  const maxSeconds = 120 + 100 * limits.seconds;
  const isStarved = () => meter.watchedSeconds > maxSeconds;
  const watcher = setInterval(() => {
    meter.add(table?.list(leader) ?? [], performance.now());
    // A run may go a little past a limit, so that we learn whether it missed it only narrowly.
    const slack = 1 + NEAR_SHARE;
    if (!isStarved() && !exceededLimit(meter.seconds / slack, (meter.kilobytes ?? 0) / slack)) return;
    clearInterval(watcher);
    stop();
  }, table?.pollMs ?? POLL_MS_WITHOUT_A_TABLE);
  signal.addEventListener("abort", stop);

  const [status] = await once(child, "exit");
  clearInterval(watcher);
  signal.removeEventListener("abort", stop);
  for (let round = 0; round < MAX_KILL_ROUNDS && stop() > 0; round++) await sleep(2);
  await closed;
  signal.throwIfAborted();
  if (isStarved()) throw new IoError(`the machine is too busy: a run got too little processor time in ${maxSeconds} s`);

  const reported = parseReport(report);
  if (report.startsWith("bwrap: ") && reported.seconds === undefined) throw new IoError(report.trim());
  const seconds = Math.max(reported.seconds ?? 0, meter.seconds);
  const kilobytes = Math.max(reported.kilobytes ?? 0, meter.kilobytes ?? 0);
  return {
    status,
    exceeded: exceededLimit(seconds, kilobytes),
    seconds: table ? Math.round(seconds * 1000) / 1000 : null,
    megabytes: kilobytes > 0 ? Math.round(kilobytes / 102.4) / 10 : null,
  };
}

function start({ command, folder, environment, streams, sandbox }: Launch, limits: RunLimits, marker: number) {
  const options = { cwd: folder, env: environment };
  if (process.platform === "win32") {
    return spawn(command[0] as string, command.slice(1), { ...options, stdio: streams, windowsHide: true });
  }
  const [program, ...args] = [...sandbox, ...wrapped(command, limits, marker)];
  const [input, output, errors] = streams;
  // `detached` starts a new session, so the run has no terminal, and its processes can be killed as one group.
  return spawn(program as string, args, { ...options, stdio: [input, output, "pipe", errors, "pipe"], detached: true });
}

/** Returns how many processes were still alive. */
function killAll(child: ChildProcess, table: ProcessTable | undefined): number {
  const leader = child.pid as number;
  if (!table) {
    if (child.exitCode === null) spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
    return 0;
  }
  const kill = (pid: number) => unlessEnded(() => process.kill(pid, "SIGKILL"));
  kill(-leader);
  return table.list(leader).filter(({ pid }) => kill(pid)).length;
}
