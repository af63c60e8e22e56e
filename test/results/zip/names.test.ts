import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { BAD, ONE } from "../../cli/samples.ts";
import { cli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { FLAGS, unicodePath, unzipped, zipOf } from "../../support/zip.ts";

const [UNIX, WINZIP] = [0x31e, 0xb32];
// The second byte of 誠, 表 and ソ is that of a backslash.
const PACKED = [
  ["gbk", ["测试/1.in", "测试/样例.txt", "测试/誠.in"]],
  ["gbk", ["测试/1.in", "plain/2.in", "测试/3.in"], { madeBy: WINZIP }],
  ["gbk", ["测试/1.in"], { madeBy: UNIX, mode: 0o100644 }],
  ["shift_jis", ["テスト/1.in", "テスト/表.in", "ソース/表1.in", "一覧表/1.in"]],
  ["cp437", ["Prüfung/1.in", "Prüfung/Größe.in", "café.in"]],
  ["cp949", ["예제/1.in", "똠.in", "책/1.in"]],
  ["cp949", ["예제\\1.in"]],
  ["utf8", ["예제/1.in", "café.in"], { madeBy: UNIX, mode: 0o100644 }],
  ["utf8", ["예제/1.in", "café.in"], { flags: FLAGS.utf8 }],
];

function packed([encoding, names, options]) {
  return zipOf(
    names.map((name) => [iconv.encode(name, encoding), ONE]),
    options,
  );
}

/** In Latin-1, which keeps names apart that are not UTF-8. */
function filesIn(folder) {
  return readdirSync(Buffer.from(folder, "latin1"), { encoding: "latin1", withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}

const UNPACKERS = [
  ["unzip", ["-v"], (zip, to) => ["-q", zip, "-d", to]],
  ["python3", ["--version"], (zip, to) => ["-m", "zipfile", "-e", zip, to]],
];

describe.runIf(process.platform === "linux").each(UNPACKERS)("with %s", (program, probe, args) => {
  test.runIf(has(program, probe))("answers unpack beside their inputs, whichever system packed the zip", async () => {
    const folder = newFolder(Object.fromEntries(PACKED.map((each, at) => [`${at}.zip`, packed(each)])));
    expect((await cli(["run", "."], { cwd: folder.root })).status).toBe(0);
    for (const [at, [encoding, names]] of PACKED.entries()) {
      const unpack = (zip) => {
        spawnSync(program, args(zip, `${at}`), { cwd: folder.root, env: { ...process.env, LC_ALL: "C.UTF-8" } });
        return filesIn(folder.path(`${at}`));
      };
      const inputs = unpack(`${at}.zip`);
      expect(inputs).toHaveLength(names.length);
      const answers = inputs.map((path) => `${path.replace(/\.in$/, "")}.out`);
      expect(unpack(`${at}.out.zip`).sort(), `${encoding} ${names}`).toEqual([...inputs, ...answers].sort());
      for (const path of answers) expect(readFileSync(Buffer.from(path, "latin1"), "utf8")).toBe("1\n");
    }
  });
});

test.each([
  ["cp949", "예제\\똠.in", "예제/똠.in"],
  ["cp437", "café.in", "café.in"],
  ["utf8", "예제/1.in", "예제/1.in"],
])("a name in %s reads rightly in messages", async (encoding, name, member) => {
  const folder = newFolder({ "set.zip": zipOf([[iconv.encode(name, encoding), BAD]]) });
  const { json } = await cli(["run", ".", "--json"], { cwd: folder.root });
  expect(json).toMatchObject([{ status: "invalid", error: { member } }]);
  expect(folder.text("set.zip.err")).toContain(`set.zip/${member}:`);
});

test("answers are compared, in the zip and in a copy of its result", async () => {
  const members = (answer) => [
    [iconv.encode("一覧表/表.in", "shift_jis"), ONE],
    [iconv.encode("一覧表/表.ans", "shift_jis"), answer],
  ];
  const folder = newFolder({ "right.zip": zipOf(members("1")), "wrong.zip": zipOf(members("2")) });
  const run = async (zip) => (await cli(["run", zip, "--json"], { cwd: folder.root })).json[0].status;
  expect([await run("right.zip"), await run("wrong.zip")]).toEqual(["solved", "disagrees"]);
  folder.put("copy.zip", folder.bytes("right.zip"));
  folder.put("copy.out.zip", folder.bytes("right.out.zip"));
  expect(await run("copy.zip")).toBe("agrees");
});

test("a Unicode path names the answers, and not the bytes behind it, which may lead outside the zip", async () => {
  const raw = iconv.encode("../测试.in", "gbk");
  const folder = newFolder({ "set.zip": zipOf([[raw, ONE, { extra: unicodePath(raw, "测试.in") }]]) });
  await cli(["run", "."], { cwd: folder.root });
  expect(await unzipped(folder.bytes("set.out.zip"))).toEqual({ "测试.out": "1\n" });
  expect(folder.bytes("set.out.zip").includes("../")).toBe(false);
});
