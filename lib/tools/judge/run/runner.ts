// Gives each run a fresh folder, files for its three streams and an environment of its own.
import { closeSync, copyFileSync, fstatSync, mkdirSync, openSync, readSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { SharedDisk } from "./disk.ts";
import type { RunLimits } from "./limits.ts";
import type { Sandbox } from "./sandbox.ts";
import { type Ending, supervise } from "./supervise.ts";
import { newFolder, removeFolder } from "./workspace.ts";

const MAX_ERROR_BYTES = 2 ** 14;
const SYSTEM_PATH = process.platform === "win32" ? [] : ["/usr/local/bin", "/usr/bin", "/bin"];
/** Where a solution finds programs, in place of the user's PATH. */
export const SOLUTION_PATH = [...SYSTEM_PATH, dirname(process.execPath)];

export interface Job {
  /** Its first word is an absolute path. */
  command: string[];
  /** The other programs and folders that it uses, which the sandbox must show. */
  needs?: string[];
  /** Variables that its language needs. */
  environment?: NodeJS.ProcessEnv;
  /** The folder of the solution's program. */
  folder: string;
  limits: RunLimits;
  input: string | { path: string };
  /** A compiler works in the program's folder, and its first messages matter more than its last. */
  isCompiler?: boolean;
  /** Some accepted solutions open `dev/stdin`, without the first slash. */
  opensRelativeStdin?: boolean;
}

export interface Run extends Ending {
  output: string;
  /** The end of standard error, or its start for a compiler. */
  errors: string;
  /** False also for a program that opens /dev/stdin by name. */
  hasReadInput: boolean;
}

export class Runner {
  readonly workspace: string;
  readonly disk: SharedDisk;
  readonly sandbox: Sandbox | undefined;
  readonly #signal: AbortSignal;

  constructor(workspace: string, sandbox: Sandbox | undefined, signal: AbortSignal) {
    this.workspace = workspace;
    this.disk = new SharedDisk(workspace);
    this.sandbox = sandbox;
    this.#signal = signal;
  }

  async run(job: Job): Promise<Run> {
    const { command, folder: programFolder, limits, input, isCompiler = false } = job;
    const root = newFolder(this.workspace, "run");
    const home = join(root, "work");
    const opened: number[] = [];
    const open = (name: string, flags: string): number => {
      opened.push(openSync(join(root, name), flags));
      return opened.at(-1) as number;
    };
    try {
      mkdirSync(home);
      if (job.opensRelativeStdin && process.platform !== "win32") linkStandardInput(home);
      // Use files, because /dev/stdin cannot be opened on Node's pipes. Copy the test: a solution could write to it.
      if (typeof input === "string") writeFileSync(join(root, "stdin"), input);
      else copyFileSync(input.path, join(root, "stdin"));
      const streams: [number, number, number] = [open("stdin", "r"), open("stdout", "w+"), open("stderr", "w+")];
      const folder = isCompiler ? programFolder : home;
      const program = command[0] as string;
      const sandbox = this.sandbox?.command([program, ...(job.needs ?? [])], [home, programFolder]) ?? [];
      const environment = { ...environmentFor(program, home), ...job.environment };
      const diskFault = this.disk.watch();
      const ending = await supervise({ command, folder, environment, streams, sandbox }, limits, this.#signal);
      const fault = diskFault();
      // A limit is exceeded on any disk, but no other ending can be trusted if writing may have failed.
      if (fault && !ending.exceeded) throw fault;

      const [stdin, stdout, stderr] = streams;
      const errorsStart = isCompiler ? 0 : Math.max(fstatSync(stderr).size - MAX_ERROR_BYTES, 0);
      return {
        ...ending,
        output: readText(stdout, 0, limits.outputBytes),
        errors: readText(stderr, errorsStart, MAX_ERROR_BYTES),
        // We share the file position with the child, so it is still at the start unless the child has read.
        hasReadInput: readText(stdin, null, 64) !== readText(stdin, 0, 64),
      };
    } finally {
      for (const descriptor of opened) closeSync(descriptor);
      removeFolder(root);
    }
  }
}

function linkStandardInput(home: string): void {
  mkdirSync(join(home, "dev"));
  symlinkSync("/dev/stdin", join(home, "dev/stdin"));
}

function environmentFor(program: string, home: string): NodeJS.ProcessEnv {
  return {
    PATH: [dirname(program), ...SOLUTION_PATH].join(delimiter),
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    HOME: home,
    TMPDIR: home,
    TEMP: home,
  };
}

function readText(descriptor: number, position: number | null, maxBytes: number): string {
  const buffer = Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, maxBytes));
  return buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, buffer.length, position));
}
