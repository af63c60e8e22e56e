import { expect, test } from "vitest";
import { findTests } from "../../lib/cli/test-set.ts";
import { s3Error } from "../../lib/store/s3/errors.ts";
import { openTests } from "../../lib/testset/open-tests.ts";
import { scan } from "../../lib/testset/scan.ts";
import { ONE } from "../cli/samples.ts";
import { newFolder } from "../support/folder.ts";
import { zipOf } from "../support/zip.ts";

const PROBLEM = `\ufeff<?xml version="1.0"?><problem><judging>
  <testset name="pretests">
    <input-path-pattern>samples/%d.in</input-path-pattern>
    <tests><test method="manual"/><test sample='true' method="manual"/></tests>
  </testset>
  <testset name="tests">
    <test-count>4</test-count>
    <input-path-pattern><![CDATA[tests/%03d]]></input-path-pattern>
    <tests>
      <!-- <test sample="true"/> -->
      <test method="manual" sample="false"><![CDATA[<test sample="true"/>]]></test>
      <test cmd="gen 1 > 2" method="generated"
        sample="true"></test>
      <test description='not sample="true"' method="manual"/>
      <test method="manual" sample="true"/>
    </tests>
  </testset>
</judging></problem>`;

async function samplesOf(tests) {
  const samples = [];
  for await (const test of openTests(tests)) if (await test.isSample()) samples.push(test.name);
  return samples;
}

async function samplesIn(files, target = ".") {
  const folder = newFolder(files);
  const samples = await samplesOf(await findTests([folder.path(target)]));
  return samples.map((name) => name.slice(folder.root.length + 1));
}

test("problem.xml marks samples by their test set and number", async () => {
  const files = { "problem.xml": PROBLEM, "samples/1.in": ONE, "samples/2.in": ONE, "sample/1.in": ONE };
  for (const name of ["tests/001", "tests/002", "tests/003", "tests/004", "tests/02", "b/tests/002"])
    Object.assign(files, { [name]: ONE, [`${name}.a`]: "1" });
  expect(await samplesIn(files)).toEqual(["sample/1.in", "samples/2.in", "tests/002", "tests/004"]);
});

test("a problem.xml that was cut short is refused", async () => {
  const files = { "problem.xml": PROBLEM.slice(0, -30), "tests/1.in": ONE };
  await expect(samplesIn(files)).rejects.toThrow(/problem.xml.* is not valid XML: .*line 1\d/);
});

test("problem.xml is looked for once, and may lie outside the prefix that may be read", async () => {
  const asked = [];
  async function stat(key) {
    asked.push(key);
    throw s3Error({ name: "Unknown", message: "", $metadata: { httpStatusCode: 403 } }, "read", "secret");
  }
  const address = (key) => `s3://secret/${key}`;
  const files = () => ["1.in", "sample2.in"].map((path) => ({ key: `tests/${path}`, folder: "tests/", kind: "input" }));
  const target = { name: address("tests"), store: { stat }, address, absolutePath: address, files };
  expect([await samplesOf(await scan([target])), asked]).toEqual([[address("tests/sample2.in")], ["problem.xml"]]);
});

test.for([
  ["secret/a/b/sample.in", ".", false],
  ["secret/a/b/sample.in", "secret", false],
  ["secret/a/b/sample.in", "secret/a/", false],
  ["secret/a/sample.in", "secret/a/sample.in", false],
  ["data/secret/a/b/sample.in", "data/secret/a/b", false],
  ["secret/set.zip", "secret/set.zip", false],
  ["secret/2026/fire/sample/1.in", "secret/2026/fire", true],
  ["secret/2026/fire/sample1.in", "secret/2026/fire/sample1.in", true],
  ["secret/2026/fire/set.zip", "secret/2026/fire", true],
])("%s, found in %s, is a sample: %s", async ([path, target, isSample]) => {
  const content = path.endsWith(".zip") ? zipOf({ "sample.in": ONE }) : ONE;
  expect(await samplesIn({ [path]: content }, target)).toHaveLength(isSample ? 1 : 0);
});
