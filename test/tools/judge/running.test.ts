import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Meter } from "../../../lib/tools/judge/run/meter.ts";
import { psTable } from "../../../lib/tools/judge/run/processes.ts";
import { parseReport } from "../../../lib/tools/judge/run/wrapper.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { isAlive, judge, judgeOne, ONE_CASE, OUTSIDE, shell, startJudge } from "./programs.ts";

const SHORT = ["--time-limit", "0.05"];
const isLinux = process.platform === "linux";

describe("limits", () => {
  test("an endless loop is TLE, and the remaining tests are left out", async () => {
    const files = { loop: shell("while :; do :; done"), "tests/1.in": ONE_CASE, "tests/2.in": ONE_CASE };
    const { json, status, left } = await judge(files, ["loop", "--json", ...SHORT]);
    expect(json).toMatchObject([{ verdict: "TLE", passed: 0, total: 2, tests: [{ input: "tests/1.in" }] }]);
    expect(json[0].seconds).toBeGreaterThan(0.05);
    expect([json[0].counterexample, status, left]).toEqual([undefined, 1, []]);
  });

  test("the time of children counts, also if nobody waits for them", async () => {
    const result = await judgeOne("a", shell("(while :; do :; done) & sleep 1000"), { args: SHORT });
    expect(result).toMatchObject({ verdict: "TLE", notes: ["It used more than 0.05 s of processor time."] });
  });

  test("sleeping is ended by the clock, but a nap is no processor time", async () => {
    const files = { forever: shell("sleep 1000"), nap: shell("sleep 0.4; echo 2") };
    const { json } = await judge(files, ["forever", "nap", "--json", "--time-limit", "0.2"]);
    expect(json).toMatchObject([{ verdict: "TLE", notes: [expect.stringContaining("clock")] }, { verdict: "AC" }]);
  });

  test("endless output is OLE, and debugging on standard error does no harm", async () => {
    const files = { a: shell("yes"), b: shell("yes | head -c 20000000 >&2; echo 2") };
    const { json } = await judge(files, ["a", "b", "--json", "--time-limit", "20"]);
    expect(json.map(({ verdict }) => verdict)).toEqual(["OLE", "AC"]);
  });

  test("a program that never reads a large input is judged on its output", async () => {
    const tests = `1\n1000 300\n@${".".repeat(999)}\n${`${".".repeat(1000)}\n`.repeat(299)}`;
    expect(await judgeOne("a", shell("echo 1"), { tests })).toMatchObject({ verdict: "AC" });
  });

  describe.skipIf(!has("python3"))("memory", () => {
    test("a program that eats memory is MLE, at the limit of the flag in any language", async () => {
      const source = 'import time\nkept = [b"x" * 2**20 for _ in range(100)]\ntime.sleep(1000)';
      const result = await judgeOne("a.py", source, { args: ["--memory-limit", "50"] });
      expect(result).toMatchObject({ verdict: "MLE", notes: ["It used more than 50 MB."] });
      expect(result.megabytes).toBeGreaterThan(50);
    });

    test("Python's own limits hold without a flag", async () => {
      const source = 'import time\nkept = b"x" * 270 * 2**20\nwhile time.process_time() < 1.1: pass\nprint(2)';
      const result = await judgeOne("a.py", source);
      expect(result.verdict).toBe("AC");
      expect(result.seconds).toBeGreaterThan(1);
      expect(result.megabytes).toBeGreaterThan(270);
      expect(result.megabytes).toBeLessThan(330);
    });
  });
});

describe("measuring", () => {
  const sample = (usage) => [{ pid: 1, seconds: 0, kilobytes: 100, peakKilobytes: 900, isBusy: true, ...usage }];

  test("waiting for a processor is not idle, and neither is a gap in the judge's own work", () => {
    const meter = new Meter(0);
    for (let ms = 20; ms <= 60_000; ms += 20) meter.add(sample({}), ms);
    expect(meter.idleSeconds).toBe(0);
    meter.add(sample({ isBusy: false }), 600_000);
    expect(meter.idleSeconds).toBe(0.25);
  });

  test("a program that has hardly started has no figure for memory", () => {
    const meter = new Meter(0);
    meter.add(sample({ seconds: 0.01 }), 20);
    expect(meter.kilobytes).toBeUndefined();
    meter.add(sample({ seconds: 0.05 }), 60);
    expect(meter.kilobytes).toBe(900);
  });

  test("the reports of dash, bash and a killed shell are read", () => {
    expect(parseReport("Segmentation fault\npeak 1500\n0m0.000000s 0m0.000000s\n1m0.250000s 0m0.500000s\n")).toEqual({
      seconds: 60.75,
      kilobytes: 1500,
    });
    expect(parseReport("0m0.001s 0m0.002s\n0m0.125s 0m0.000s\n")).toEqual({ seconds: 0.125 });
    expect(parseReport("")).toEqual({});
  });

  test.skipIf(!has("/bin/ps", ["-A"]))("ps shows a process group where there is no /proc", async () => {
    const { pid } = spawn("sleep", ["1000"], { detached: true, stdio: "ignore" });
    onTestFinished(() => process.kill(pid));
    await vi.waitFor(() => expect(psTable.list(pid)).toMatchObject([{ pid, seconds: 0, isBusy: false }]), 60_000);
    expect(psTable.list(pid)[0].kilobytes).toBeGreaterThan(0);
  });
});

describe("isolation", () => {
  test("each run has an empty folder, none of the user's variables, and no answers anywhere near", async () => {
    const script = `[ -z "$SECRET$(ls -A)" ] && [ "$(ls "$(dirname "$0")")" = a ] || exit 9
grep -rqx "IMPOS"SIBLE ../.. && exit 8
touch mark; echo spoiled > /dev/stdin; echo IMPOSSIBLE`;
    const tests = { "tests/1.in": "1\n3 3\n###\n#@#\n###\n", "tests/1.ans": "IMPOSSIBLE\n" };
    const files = { "tests/a": shell(script), ...tests, "tests/2.in": tests["tests/1.in"] };
    const { json, folder } = await judge(files, ["tests/a", "--json", OUTSIDE], { SECRET: "1" });
    expect(json).toMatchObject([{ verdict: "AC", passed: 2 }]);
    expect(folder.text("tests/1.in")).toBe(tests["tests/1.in"]);
  });

  /** Starts a child in the same group, and one that leaves its session, parent, folder, streams and variables. */
  const withChildren = (file, rest) =>
    shell(`sleep 1000 & echo $! >> ${file}
(cd /; env -i setsid sh -c 'echo $$ >> ${file}; exec sleep 1000' <&- >&- 2>&- &)
until [ "$(wc -l < ${file})" -ge 2 ]; do sleep 0.02; done
${rest}`);
  const pidsIn = (folder) => folder.text("pids")?.trim().split("\n") ?? [];

  test.skipIf(!isLinux)("children that outlive their parent are ended", async () => {
    const record = newFolder();
    const result = await judgeOne("a", withChildren(record.path("pids"), "echo 2"), {
      args: ["--time-limit", "60", OUTSIDE],
    });
    expect(result.verdict).toBe("AC");
    expect(pidsIn(record).map(isAlive)).toEqual([false, false]);
  });

  test.skipIf(!isLinux)("a sleeping solution and its child end after kill -9 of the judge", async () => {
    const record = newFolder();
    const files = { a: shell(`sleep 1000 & printf '%s\\n' $! $$ > ${record.path("pids")}; wait`) };
    const { child } = startJudge(files, ["a", "--tests", "tests", "--time-limit", "100", OUTSIDE]);
    await vi.waitFor(() => expect(pidsIn(record)).toHaveLength(2), 60_000);
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(pidsIn(record).map(isAlive)).toEqual([false, false]), 60_000);
  });

  test.skipIf(!isLinux).each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("%s leaves no process, no temporary file and no report", async (signal, expected) => {
    const record = newFolder();
    const files = { a: withChildren(record.path("pids"), `echo $$ >> ${record.path("pids")}; wait`), b: shell("") };
    const args = ["a", "b", "--tests", "tests", "--time-limit", "100", "--csv", "out.csv", "--jobs", "1", OUTSIDE];
    const { child, done, folder } = startJudge(files, args);
    await vi.waitFor(() => expect(pidsIn(record)).toHaveLength(3), 60_000);
    child.kill(signal);
    expect(await done).toMatchObject({ status: expected, stdout: "" });
    expect(pidsIn(record).map(isAlive)).toEqual([false, false, false]);
    expect([readdirSync(folder.path("tmp")), folder.text("out.csv")]).toEqual([[], undefined]);
  });
});
