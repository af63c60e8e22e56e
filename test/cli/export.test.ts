import { readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { DEFAULT_LIMITS } from "../../lib/tools/default-limits.ts";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { unzipped, zipOf } from "../support/zip.ts";
import { snapshot } from "./drive.ts";
import { BAD, many, ONE, README, TWO } from "./samples.ts";

const exportIn = (folder, to, ...flags) =>
  cli(["export", "t", "--to", to, "--as", "legacy", ...flags], { cwd: folder.root });
const below = (folder, prefix) =>
  Object.fromEntries(
    folder.keys().flatMap((key) => (key.startsWith(prefix) ? [[key.slice(prefix.length), folder.text(key)]] : [])),
  );

test("writes each test in the strict form with its answers, under a name that the format allows", async () => {
  const folder = newFolder({
    "t/07 불 tie.in": `\ufeffMy test\r\n${TWO.replaceAll("\n", "\r\n")}`,
    "t/b.in.gz": gzipSync("3,1\n* @ ."),
    "t/sample/1.in": ONE,
    "t/z.zip": zipOf({ "in1.txt": TWO, "ans1.txt": "2" }),
    "t/README.txt": README,
  });
  expect(await exportIn(folder, "new/fire")).toMatchObject({ status: 0, stderr: expect.stringContaining("4 tests") });
  expect(below(folder, "new/fire/data/")).toEqual({
    "secret/01-tie.in": TWO,
    "secret/01-tie.ans": "2\n",
    "secret/02-b.in": ONE,
    "secret/02-b.ans": "1\n",
    "sample/03.in": ONE,
    "sample/03.ans": "1\n",
    "secret/04-in1.in": TWO,
    "secret/04-in1.ans": "2\n",
  });
  expect((await cli(["check", "--strict", "--complete", folder.path("new/fire/data")])).status).toBe(0);
  expect(readdirSync(folder.root)).toEqual(["new", "t"]);
});

test.for([
  ["legacy", "problem_statement", /^name: .*\nuuid: [\da-f-]{36}\n/],
  ["2025-09", "statement", /^problem_format_version: 2025-09\n.*\nname: .*\nuuid: [\da-f-]{36}\n/],
])(
  "%s has its own layout, the same in a zip, and only the wrong solutions that are caught",
  async ([version, statement, yaml]) => {
    const folder = newFolder({ "t/a.in": "3 3\n###\n#J.\n###\n" });
    for (const to of ["fire", "fire.zip"]) await exportIn(folder, to, "--as", version);
    const files = below(folder, "fire/");
    expect(await unzipped(folder.bytes("fire.zip"))).toEqual(files);
    expect(files["problem.yaml"]).toMatch(yaml);
    expect(files[`${statement}/problem.en.tex`]).toMatch(
      /problemname.*holds one building.*height \$h\$ and its width.*texttt\{J\}/s,
    );
    expect(files["data/sample/example.ans"]).toBe("5\n");
    expect(Object.keys(below(folder, "fire/submissions/wrong_answer/"))).toEqual([
      "no-right-exit.cpp",
      "unreached-burns.cpp",
    ]);
  },
);

test.for([
  ["no inputs", { "t/README.txt": README }],
  ["t/b.in:3:3", { "t/a.in": ONE, "t/b.in": BAD }],
  ["a.ans says 7", { "t/a.in": ONE, "t/a.ans": "7" }],
  ["case 1: a side must be at most 1,000", { "t/a.in": `1001 1\n${"@".padEnd(1001, ".")}` }],
  ["it holds 101 cases", { "t/a.in": many(101) }],
  ["t/2.in: only its hidden", { "t/1.in": ONE, "t/.2.in.icloud": "" }],
  ["at least one case", { "t/a.in": "0\n" }],
  ["t/a.in: its format is 4179, but that of the set is 5427", { "t/a.in": "1 1\nJ", "t/b.in": ONE, "t/c.in": TWO }],
])("writes nothing, and says %j", async ([words, files]) => {
  const folder = newFolder(files);
  expect(await exportIn(folder, "new/fire")).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  expect(readdirSync(folder.root)).toEqual(["t"]);
});

test("a test is a sample by a word of its name, whatever separates the words", async () => {
  const names = ["1 sample", "2.sample", "3-Sample", "4-resampled", "sample-old/5"];
  const folder = newFolder(Object.fromEntries(names.map((name) => [`t/${name}.in`, ONE])));
  await exportIn(folder, "fire");
  const samples = Object.keys(below(folder, "fire/data/sample/")).filter((name) => name.endsWith(".in"));
  expect(samples).toEqual(["01-sample.in", "02-sample.in", "03-Sample.in"]);
});

test("a test under a folder named secret is no sample, and the totals name those that are", async () => {
  const names = ["sample/1.in", "secret/2-sample-but-bigger.in", "Secret/group/sample/3.in", "my-secret/sample4.in"];
  const folder = newFolder(Object.fromEntries(names.map((name) => [`t/${name}`, ONE])));
  expect((await exportIn(folder, "fire")).stderr).toContain(
    "2 samples, which everyone will see: t/my-secret/sample4.in, t/sample/1.in\n",
  );
  folder.put("t/Secret/group/sample/deep/sample5.in", ONE);
  folder.put("t/Secret/group/sample/deep/6.in", ONE);
  const inside = await cli(["export", "t/Secret/group/sample", "--to", "other", "--as", "legacy"], {
    cwd: folder.root,
  });
  expect(inside.stderr).toContain("all tests are secret");
});

test("the package for DOMjudge has a statement and a time limit, which another version removes unless they were edited", async () => {
  const folder = newFolder({ "t/a.in": ONE, "t/sample.in": TWO });
  await exportIn(folder, "fire", "--as", "domjudge");
  const files = below(folder, "fire/");
  expect(files["domjudge-problem.ini"]).toBe(`timelimit = ${DEFAULT_LIMITS.python.seconds}\n`);
  expect(files["problem.yaml"]).toContain("validator_flags: case_sensitive\n");
  const wordsOf = (text) => text.match(/\w+/g);
  const [html, sample] = files["problem.html"].split("</h1>")[1].split("<h2>Sample input 1</h2>");
  const latex = files["problem_statement/problem.en.tex"].replace(/^.*|\\[a-z]+|\{itemize\}/g, "");
  expect(wordsOf(html.replace(/<.*?>/g, ""))).toEqual(wordsOf(latex));
  expect(html).not.toMatch(/[\\$%{}]/);
  expect(sample).toContain(`<pre>${TWO}</pre>`);

  folder.put("fire/problem.html", "mine");
  const legacy = await exportIn(folder, "fire", "--force", "--time-limit", "2");
  expect(legacy.stderr).toMatch(/--time-limit is ignored.*problem.html was kept/s);
  expect([folder.text("fire/problem.html"), folder.text("fire/domjudge-problem.ini")]).toEqual(["mine", undefined]);
  await exportIn(folder, "fire", "--force", "--as", "domjudge", "--time-limit", "2.5");
  expect(folder.text("fire/domjudge-problem.ini")).toBe("timelimit = 2.5\n");
});

test("the name and the authors stay text in every file", async () => {
  const folder = newFolder({ "t/a.in": ONE });
  const name = `<b>불: "#1" & $& %FIRE \\input{x}_^~`;
  const flags = ["--name", name, "--author", "null", "--author", "a: [b] #c", "--license", "cc by-sa"];
  await exportIn(folder, "old", "--as", "domjudge", ...flags);
  const { stderr } = await exportIn(folder, "new", "--as", "2025-09", "--time-limit", "1.5", ...flags);
  expect(stderr).toContain("for DOMjudge, use --as domjudge");
  const settingsIn = (name) => parse(folder.text(`${name}/problem.yaml`));
  expect(settingsIn("old")).toMatchObject({ name, author: "null, a: [b] #c", license: "cc by-sa" });
  expect(settingsIn("new")).toMatchObject({
    name,
    credits: { authors: ["null", "a: [b] #c"] },
    license: "cc by-sa",
    limits: { time_limit: 1.5, time_resolution: 1.5 },
  });
  expect(folder.text("old/problem.html")).toContain(
    "<h1>&#60;b&#62;불: &#34;#1&#34; &#38; $&#38; %FIRE \\input{x}_^~</h1>",
  );
  expect(folder.text("old/problem_statement/problem.en.tex").split("\n", 2)).toEqual([
    String.raw`\problemname{\textless{}b\textgreater{}${"불"}: "\#1" \& \$\& \%FIRE \textbackslash{}input\textbraceleft{}x\textbraceright{}\_\textasciicircum{}\textasciitilde{}}`,
    `%% plainproblemname: ${name}`,
  ]);
});

test.for([
  ["--name", "two\nlines", "one line"],
  ["--author", " ", "one line"],
  ["--license", "mit", "cc by-sa"],
  ["--license", "cc0", "needs --author"],
  ["--time-limit", "Infinity", "to 86400"],
])("refuses %s %j", async ([flag, value, words]) => {
  const folder = newFolder({ "t/a.in": ONE });
  const refusal = { status: 2, stderr: expect.stringContaining(words) };
  expect(await exportIn(folder, "fire", flag, value)).toMatchObject(refusal);
});

test("replaces a package only with --force, with none of its tests left over, and keeps other files", async () => {
  const folder = newFolder({ "t/a.in": ONE, "t/b.in": TWO });
  await exportIn(folder, "fire");
  folder.put("fire/notes.md", "mine");
  folder.remove("t/b.in");
  const before = snapshot(folder);
  expect(await exportIn(folder, "fire")).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  expect(snapshot(folder)).toEqual(before);
  expect((await exportIn(folder, "fire", "--force", "--as", "2025-09")).status).toBe(0);
  expect(readdirSync(folder.path("fire"))).toEqual([
    "data",
    "input_validators",
    "notes.md",
    "problem.yaml",
    "statement",
    "submissions",
  ]);
  expect(Object.keys(below(folder, "fire/data/secret/"))).toEqual(["01-a.ans", "01-a.in", "test_group.yaml"]);
});

test.for([
  ["t", { "t/data/a.in": ONE, "t/problem.yaml": "" }, "would replace a test"],
  ["t/set.zip", { "t/set.zip": zipOf({ "a.in": ONE }) }, "would replace a test"],
  ["fire", { "t/a.in": ONE, fire: "mine" }, "not a folder"],
  ["course", { "t/a.in": ONE, "course/submissions/ann.py": "mine" }, "submissions is in the way"],
  [".", { "t/a.in": ONE, "data/grades.csv": "mine" }, "data is in the way"],
  ["s3://bucket", { "t/a.in": ONE }, "local"],
])("even --force does not write to %s", async ([to, files, words]) => {
  const folder = newFolder(files);
  expect(await exportIn(folder, to, "--force")).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(folder.keys()).toEqual(Object.keys(files).sort());
});

describe("--force on a package", () => {
  const keptIn = ({ stderr }) => [...stderr.matchAll(/fire\/(.*) was kept/g)].map(([, name]) => name);
  const secretIn = (folder) => readdirSync(folder.path("fire/data/secret"));
  const uuidOf = (settings) => parse(settings).uuid;

  /** A package of a.in and b.in, from a set that has since lost b.in. */
  async function outdatedPackage() {
    const folder = newFolder({ "t/a.in": ONE, "t/b.in": TWO });
    await exportIn(folder, "fire");
    folder.remove("t/b.in");
    return folder;
  }

  test("keeps added and edited files, and names those under data/ each time", async () => {
    const folder = await outdatedPackage();
    const mine = [
      "data/secret/02-b.ans",
      "data/secret/02-b.in",
      "data/secret/group/jury.in",
      "problem_statement/figure.png",
      "submissions/accepted/jury.java",
    ];
    for (const name of [...mine, "submissions/accepted/solution.py"]) folder.put(`fire/${name}`, "mine");
    for (const version of ["legacy", "2025-09"]) {
      const result = await exportIn(folder, "fire", "--force", "--as", version);
      expect([result.status, keptIn(result)]).toEqual([0, mine.slice(0, 3)]);
      const files = below(folder, "fire/");
      expect(Object.keys(files).filter((name) => files[name] === "mine")).toEqual(mine);
    }
    expect(readdirSync(folder.path("fire/problem_statement"))).toEqual(["figure.png"]);
  });

  test("gives what a new export gives, with the old uuid, also after a checkout with CRLF", async () => {
    const folder = await outdatedPackage();
    const uuid = uuidOf(folder.text("fire/problem.yaml"));
    for (const [name, text] of Object.entries(below(folder, "fire/"))) {
      folder.put(`fire/${name}`, text.replaceAll("\n", "\r\n"));
    }
    expect(keptIn(await exportIn(folder, "fire", "--force", "--as", "2025-09"))).toEqual([]);
    await exportIn(folder, "fresh", "--as", "2025-09");
    const fresh = below(folder, "fresh/");
    const settings = fresh["problem.yaml"];
    expect(uuidOf(settings)).not.toBe(uuid);
    expect(below(folder, "fire/")).toEqual({ ...fresh, "problem.yaml": settings.replace(uuidOf(settings), uuid) });
  });

  test.for(["uuid: UUID", '\ufeffuuid: "UUID" # ours\r\n', "---\n{ name: x, 'uuid': UUID }"])(
    "without a record removes nothing, and keeps the uuid of %j",
    async (settings) => {
      const folder = await outdatedPackage();
      const uuid = "8ee7605a-1234-4bd1-9a3c-0123456789ab";
      folder.put("fire/problem.yaml", settings.replace("UUID", uuid));
      const result = await exportIn(folder, "fire", "--force");
      expect(keptIn(result)).toEqual(["data/secret/02-b.ans", "data/secret/02-b.in"]);
      expect([secretIn(folder).length, uuidOf(folder.text("fire/problem.yaml"))]).toEqual([4, uuid]);
    },
  );

  test("in a zip keeps the uuid, and replaces a file that is no zip", async () => {
    const folder = newFolder({ "t/a.in": ONE, "fire.zip": "broken" });
    const exported = async () => {
      expect((await exportIn(folder, "fire.zip", "--force")).status).toBe(0);
      return unzipped(folder.bytes("fire.zip"));
    };
    const first = await exported();
    folder.put("t/b.in", TWO);
    const second = await exported();
    expect([second["data/secret/02-b.in"], uuidOf(second["problem.yaml"])]).toEqual([
      TWO,
      uuidOf(first["problem.yaml"]),
    ]);
  });

  test("touches nothing outside it, whatever its record and its links say", async () => {
    const folder = await outdatedPackage();
    const settings = folder.text("fire/problem.yaml");
    const [, checksum] = /# (\w+) data.secret.02-b.in/.exec(settings);
    const paths = ["../out/x.in", "data/../../out/x.in", folder.path("out/x.in"), "data/linked/x.in"];
    folder.put("out/x.in", TWO);
    folder.put("fire/problem.yaml", settings + paths.map((path) => `# ${checksum} ${path}\n`).join(""));
    symlinkSync("../../out", folder.path("fire/data/linked"));
    for (const name of ["01-a.in", "02-b.in"]) {
      folder.remove(`fire/data/secret/${name}`);
      symlinkSync("../../../out/x.in", folder.path(`fire/data/secret/${name}`));
    }
    expect(keptIn(await exportIn(folder, "fire", "--force"))).toEqual(["data/linked", "data/secret/02-b.in"]);
    expect([folder.text("out/x.in"), folder.text("fire/data/secret/01-a.in")]).toEqual([TWO, ONE]);
    expect(readlinkSync(folder.path("fire/data/secret/02-b.in"))).toBe("../../../out/x.in");
  });

  test.for([
    ["data/secret", "a link to a folder", (folder, path) => symlinkSync(folder.path("out"), folder.path(path))],
    ["submissions/accepted", "a file", (folder, path) => folder.put(path, "mine")],
    ["input_validators/validator.cpp", "a folder", (folder, path) => folder.put(`${path}/main.cpp`, "mine")],
  ])("changes nothing if %s is %s", async ([name, , make]) => {
    const folder = await outdatedPackage();
    folder.put("out/01-a.in", "mine");
    rmSync(folder.path(`fire/${name}`), { recursive: true });
    make(folder, `fire/${name}`);
    const before = below(folder, "");
    const refusal = { status: 2, stderr: expect.stringContaining(`fire/${name} is in the way`) };
    expect(await exportIn(folder, "fire", "--force")).toMatchObject(refusal);
    expect(below(folder, "")).toEqual(before);
  });
});
