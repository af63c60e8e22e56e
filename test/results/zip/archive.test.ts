import { expect, test } from "vitest";
import { drain } from "../../../lib/io/streams/bytes.ts";
import { openArchive } from "../../../lib/results/zip/archive.ts";
import { many, ONE } from "../../cli/samples.ts";
import { zipOf } from "../../support/zip.ts";

// The large members keep the small one, the large ones and the directory in separate reads.
const ZIP = zipOf([
  ["small.in", ONE],
  ["deflated.in", many(200_000)],
  ["stored.in", many(1_000_000), { method: 0 }],
]);

async function readAll(beforeRead) {
  async function* read({ start, end }) {
    beforeRead();
    yield ZIP.subarray(start, end);
  }
  const archive = await openArchive({ key: "set.zip", version: "1", size: ZIP.length, read });
  for (const member of archive.values()) await drain(member.read());
}

test.for([new TypeError("a bug"), new RangeError("a bug"), new Error("a bug")])(
  "%s in any read of a valid zip is passed on as it is",
  async (bug) => {
    let reads = 0;
    await readAll(() => reads++);
    expect(reads).toBeGreaterThan(2);
    for (let failing = 0; failing < reads; failing++) {
      let read = 0;
      const reading = readAll(() => {
        if (read++ === failing) throw bug;
      });
      await expect(reading).rejects.toBe(bug);
    }
  },
);
