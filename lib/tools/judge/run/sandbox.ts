import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import which from "which";
import { isFolder } from "../../../io/files/paths.ts";
import { IoError } from "../../../io/system-error.ts";

const ISOLATION = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"];
/** The folders that programs need. Others, such as /usr/src or ~/.local/share, may hold the user's files. */
const PROGRAM_FOLDERS = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "conf"];
/** What else an installation needs: the settings of a venv, and the system headers that come with conda's compilers. */
const OTHER_PARTS = /^(pyvenv\.cfg|\w+-conda-linux-gnu)$/;
/** Bubblewrap's folders are in memory, where no limit counts them. Only these can be written. */
const SCRATCH_FOLDERS = ["/tmp", "/dev/shm"];
const READ_ONLY = ["--remount-ro", "/dev", "--remount-ro", "/"];
const SIZE = ["--size", String(64 * 2 ** 20)];
const HOW_TO_INSTALL = "Install it with `sudo apt install bubblewrap`, or with `dnf` in place of `apt`.";
const HOW_TO_ALLOW = [
  "On Ubuntu, AppArmor refuses it until `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.",
  "In Docker, start the container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined",
  "--security-opt systempaths=unconfined`.",
].join(" ");
/** The entries of /etc that the dynamic loader and the languages' runtimes need. */
const SETTINGS = /^(alternatives|ld\.so\.cache|passwd|(java|fpc).*|mono|php|R)$/;
/** A version manager, or one unpacked package. Each keeps what it needs in folders of any name. */
const WHOLE_INSTALLATION = /^.+(?=\/shims\/[^/]+$)|^\/(opt|usr\/local)\/[^/]+(?=\/bin\/)/;

export class NoSandbox extends IoError {}

/** Runs commands under bubblewrap, where they can read the system's programs and libraries and nothing else. */
export class Sandbox {
  readonly #bubblewrap: string;
  readonly #system: string[];
  readonly #systemMounts: string[];
  readonly #scratch: string[];
  readonly #hidden: string[];

  /** `hiddenPaths` exist, and stay hidden even inside a folder that programs need. */
  constructor(hiddenPaths: string[]) {
    if (process.platform !== "linux") throw new NoSandbox("the sandbox needs Linux, as in Docker or WSL.");
    const found = which.sync("bwrap", { nothrow: true });
    if (!found) throw new NoSandbox(`the sandbox needs bubblewrap, and bwrap is not on the PATH. ${HOW_TO_INSTALL}`);
    this.#bubblewrap = found;
    this.#hidden = hiddenPaths.map((path) => realpathSync(path));
    const settings = readdirSync("/etc").filter((name) => SETTINGS.test(name));
    const installed = ["/", "/usr", "/usr/local"].flatMap(foldersOf);
    this.#system = [...installed, "/usr/share", "/usr/local/share", ...settings.map((name) => `/etc/${name}`)];
    // Each mount adds to every run. A link, as /bin is on most systems, costs nothing.
    this.#systemMounts = this.#system.filter(existsSync).flatMap((path) => {
      const target = realpathSync(path);
      const isShown = target !== path && this.#system.some((folder) => folder !== path && isIn(target, folder));
      return isShown ? ["--symlink", target, path] : ["--ro-bind", path, path];
    });

    const probe = (...options: string[]) =>
      spawnSync(found, [...ISOLATION, ...options, ...this.#systemMounts, "/bin/sh", "-c", ":"]);
    const { status, error, stderr } = probe();
    if (status !== 0)
      throw new NoSandbox(`the sandbox does not work here (${String(error ?? stderr).trim()}). ${HOW_TO_ALLOW}`);
    // Ubuntu 22.04 has a bubblewrap without `--size`, and a setuid one refuses it.
    const size = probe(...SIZE, "--tmpfs", "/tmp").status === 0 ? SIZE : [];
    this.#scratch = SCRATCH_FOLDERS.flatMap((folder) => [...size, "--tmpfs", folder]);
  }

  /** What to put before a command. Each of `needs` is shown with its installation, which may be anywhere. */
  command(needs: string[], writable: string[]): string[] {
    const tools = needs
      // A solution's own files must not decide what is shown, and the folder around them holds those of others.
      .filter((path) => existsSync(path) && !writable.some((own) => isIn(path, own) || isIn(own, path)))
      .flatMap((path) => [...linksFrom(path), ...basePythonOf(path), realpathSync(path)])
      .filter((path) => path !== "/tmp" && ![...this.#system, "/dev", "/proc"].some((folder) => isIn(path, folder)));
    const all = [...new Set(tools.flatMap(installationOf))];
    const shown = all.filter((path) => !all.some((folder) => isBelow(path, folder)));
    const covered = this.#hidden.filter((path) => [...this.#system, ...shown].some((top) => isBelow(path, top)));
    return [
      this.#bubblewrap,
      ...ISOLATION,
      ...this.#scratch,
      ...this.#systemMounts,
      ...mounts("--ro-bind-try", shown),
      ...covered.flatMap((at) => (isFolder(at) ? ["--tmpfs", at, "--remount-ro", at] : ["--ro-bind", "/dev/null", at])),
      ...mounts("--bind", writable),
      ...READ_ONLY,
    ];
  }
}

const isBelow = (path: string, folder: string): boolean => folder === "/" || path.startsWith(`${folder}/`);
const isIn = (path: string, folder: string): boolean => path === folder || isBelow(path, folder);

/** The path, and each path that it leads to as a symbolic link. */
function linksFrom(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [path];
  return [path, ...linksFrom(resolve(realpathSync(dirname(path)), readlinkSync(path)))];
}

/** A venv may hold a copy of its interpreter, and then only its settings tell where the standard library is. */
function basePythonOf(program: string): string[] {
  const settings = join(dirname(dirname(program)), "pyvenv.cfg");
  const home = existsSync(settings) ? /^home = (.+)/m.exec(readFileSync(settings, "utf8"))?.[1] : undefined;
  return home ? [join(home, "python3")] : [];
}

function installationOf(program: string): string[] {
  const whole = WHOLE_INSTALLATION.exec(program)?.[0];
  if (whole && whole !== homedir()) return [whole];
  const prefix = dirname(dirname(program));
  const isInstallation = program.startsWith(`${prefix}/bin/`) && prefix !== homedir() && prefix !== process.cwd();
  if (!isInstallation || !existsSync(prefix)) return [program];
  const others = readdirSync(prefix).filter((name) => OTHER_PARTS.test(name));
  return [...foldersOf(prefix), ...others.map((name) => join(prefix, name))];
}

function foldersOf(prefix: string): string[] {
  return PROGRAM_FOLDERS.map((name) => join(prefix, name)).filter(existsSync);
}

function mounts(option: string, paths: string[]): string[] {
  return paths.flatMap((path) => [option, path, path]);
}
