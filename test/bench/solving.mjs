// `solve` against the two C++ solutions, and against itself on other sizes and forms.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { CLI, geometricMean, inTurn, timed, weighed } from "./measure.mjs";
import { megabytes, seconds, table, target, times } from "./report.mjs";
import {
  alcoves,
  EXTRA,
  expectSame,
  FAMILIES,
  peer,
  repeated,
  SHAPES,
  solve,
  solveCommand,
  workload,
} from "./workloads.mjs";

function race(title, kinds, rounds) {
  const row = table(
    title,
    "Building",
    "textbook s",
    "tuned s",
    "solve s",
    "against textbook",
    "against tuned",
    "peak memory",
  );
  return kinds.map((kind) => {
    const file = workload(kind);
    const ours = weighed(solveCommand(file));
    // Once, since it takes far longer than the other two together.
    const { seconds: textbook, stdout: answers } = peer("textbook", file);
    expectSame(kind, ours.stdout, answers, peer("tuned", file).stdout);
    const [tuned, time] = inTurn(2 * rounds + 1, [() => peer("tuned", file), () => solve(file)]);
    row(
      kind,
      ...[textbook, tuned, time].map(seconds),
      times(textbook / time),
      times(tuned / time),
      megabytes(ours.megabytes),
    );
    return { textbook: textbook / time, tuned: tuned / time };
  });
}

export function families(rounds) {
  const ratios = race("The eight families", FAMILIES, rounds);
  const tuned = ratios.map((ratio) => ratio.tuned);
  target("`solve` against tuned, geometric mean", geometricMean(tuned), { least: 2.3 });
  target("against tuned, the worst family", Math.min(...tuned), { least: 1 });
  target("against textbook, geometric mean", geometricMean(ratios.map((ratio) => ratio.textbook)), { least: 8 });
}

export function shapes(rounds) {
  const ratios = race("Other kinds of building", SHAPES, rounds);
  const tuned = ratios.map((ratio) => ratio.tuned);
  target("against tuned, geometric mean of the other kinds", geometricMean(tuned), { least: 1.9 });
  target("against tuned, the worst other kind", Math.min(...tuned), { least: 1 });
  const extra = race("Buildings that only the benchmark has", EXTRA, rounds).map((ratio) => ratio.tuned);
  target("against tuned, the worst extra building", Math.min(...extra), { least: 1 });
}

export function sizes(rounds) {
  const row = table("Start-up, scale and line ends", "Comparison", "first s", "second s", "ratio");
  const compare = (name, turns, ...tasks) => {
    const [first, second] = inTurn(turns, tasks);
    row(name, seconds(first), seconds(second), times(second / first));
    return second / first;
  };
  const files = (name, ...paths) => compare(name, 3 * rounds, ...paths.map((path) => () => solve(path)));
  const worst = (measure, most, ratios) => target(measure, Math.max(...ratios), { most });

  const five = workload("tiny", { cases: 5 });
  const bare = () => timed([process.execPath, "-e", "0"]);
  worst("`solve` on five cases against `node -e 0`", 1.5, [
    compare("`node -e 0`, five cases", 12 * rounds, bare, () => solve(five)),
  ]);
  const corridors = [500_000, 5_000_000].map((width) => {
    expectSame("the alcoves", solve(alcoves(width)).stdout, Buffer.from(`${width - 1}\n`));
    return alcoves(width);
  });
  worst("ten times the cases or the cells, the worst", 12, [
    files("rubble: 100 cases, 1,000", workload("rubble"), workload("rubble", { cases: 1000 })),
    ...["rubble", "offices"].map((kind) =>
      files(
        `${kind}: 10 cases of side 1,000, of side 3,162`,
        ...[1000, 3162].map((side) => workload(kind, { cases: 10, side })),
      ),
    ),
    files("alcoves: a width of 500,000, of 5,000,000", ...corridors),
  ]);
  worst(
    "CRLF against LF, the worst",
    1.3,
    ["inferno", "rubble", "tiny"].map((kind) => {
      const lf = workload(kind);
      const crlf = repeated(`crlf-${basename(lf)}`, readFileSync(lf, "latin1").replaceAll("\n", "\r\n"), "", 0);
      expectSame(`${kind} with CRLF`, solve(lf).stdout, solve(crlf).stdout);
      return files(`${kind}: LF, CRLF`, lf, crlf);
    }),
  );
}

/** A gigabyte of the smallest cases whose answers are long. */
export const sealedRooms = () => repeated("sealed-rooms.in", "62500000\n", "3 3\n###\n#@#\n###\n".repeat(62_500), 1000);

export const gigabyte = () => workload("rubble", { cases: 1000 });

export function limits() {
  const row = table("Huge and endless inputs", "Input", "s", "peak memory");
  const run = (name, file, statuses) => {
    const result = weighed(solveCommand(file), { statuses });
    row(name, seconds(result.seconds), megabytes(result.megabytes));
    return result;
  };
  const worst = (results, field) => Math.max(...results.map((result) => result[field]));

  const solved = [run("1 GB of rubble", gigabyte()), run("1 GB of 3 × 3 cases", sealedRooms())];
  target("peak memory of `solve` on 1 GB", worst(solved, "megabytes"), { most: 200 }, megabytes);
  run("four cases of 5,000 × 5,000", workload("rubble", { cases: 4, side: 5000 }));
  const dots = ".".repeat(1e6);
  const refused = [
    ["a size line of 2000000000 2000000000", repeated("huge-size.in", "1\n2000000000 2000000000\n@\n", "", 0)],
    ["a count of 10^18 with one case", repeated("huge-count.in", `${10n ** 18n}\n1 1\n@\n`, "", 0)],
    ["1 GB without a line end, as a title", repeated("endless-title.in", "", dots, 1000)],
    ["the same, as a row of 25,000,000", repeated("endless-row.in", "1\n25000000 1\n", dots, 1000)],
    ["gzip of 10 GB of blanks", repeated("endless-blanks.in", "", gzipSync(Buffer.alloc(1e7, " ")), 1000)],
  ].map(([name, file]) => run(`refused: ${name}`, file, [1]));
  target(
    "a refusal past a limit, the slowest",
    worst(refused, "seconds"),
    { most: 2 },
    (value) => `${value.toFixed(2)} s`,
  );
  target("a refusal past a limit, peak memory", worst(refused, "megabytes"), { most: 200 }, megabytes);
}

export function audit() {
  const row = table("Auditing 96 MB", "Building", "textbook s", "audit s", "ratio");
  const ratios = FAMILIES.map((kind) => {
    const file = workload(kind);
    const textbook = peer("textbook", file).seconds;
    const { seconds: time, stdout } = timed([process.execPath, CLI, "audit", "--json", file], { statuses: [0, 1] });
    if (!(JSON.parse(stdout).cases >= 100)) throw new Error(`the audit of ${kind} missed cases`);
    row(kind, seconds(textbook), seconds(time), times(time / textbook));
    return time / textbook;
  });
  target("`audit` against textbook, the worst family", Math.max(...ratios), { most: 20 });
}
