import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../lib/index.ts";
import { describeError } from "../../../lib/puzzle/input-error.ts";
import { invalid } from "../../support/cases.ts";
import { chunkLengths, inChunks, scatteredGrids } from "../../support/grids.ts";
import { answersOf, fileOf } from "../../support/oracle.ts";
import { verdictOn } from "../../support/solving.ts";

async function expectRefusal(input, expected, words) {
  for (const source of [[input], inChunks(Buffer.from(input), [1])]) {
    const error = await verdictOn(source);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject(expected);
    for (const word of words) expect(error.message).toContain(word);
  }
}

test.each(invalid)("$name is refused", ({ input, expected, words }) => expectRefusal(input, expected, words));

const ONE = "1\n1 1\n@\n";
const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d".repeat(32)}\nsize 12345\n`;
const TAR = readFileSync(new URL("../../cases/one-case.tar", import.meta.url));
test.each([
  ["a mark alone", "\ufeff", { code: "empty" }],
  ["a title alone", "notes\n", { code: "bad-header", line: 1 }],
  ["21 lines of title", `${"title\n".repeat(21)}${ONE}`, { code: "bad-header", line: 21 }],
  ["a fractional count", `1.0\n1 1\n@\n`, { code: "bad-header", line: 1 }],
  ["a signed count", `+1\n1 1\n@\n`, { code: "bad-header", line: 1 }],
  ["three numbers on the first line", "1 1 1\n@\n", { code: "bad-header", line: 1 }],
  ["a fractional size with x", "1.5x2\n@\n", { code: "bad-header", line: 1 }],
  ["CR CR LF as one line end", "1\r\r\n2 2\r\r\n@.\r\r\n.x\r\r\n", { line: 4, column: 2 }],
  ["CR CR as two line ends", "1\r\r2 1\r\r@x", { line: 5, column: 2 }],
  ["columns in characters", "1\n3 1\n\u00a0@\u200b.😀", { code: "bad-cell", column: 5 }, '"😀"'],
  ["a Ctrl-Z before the end", "1\n2 1\n@\x1a.\n", { code: "bad-cell", column: 2 }, "\\x1a"],
  ["an escape sequence", "1\n2 1\n@\x1b[2J\n", { code: "bad-cell", excerpt: "@\\x1b[2J\n ^" }],
  ["a byte that is not UTF-8", Buffer.from("1\n2 1\n@\xe9\n", "latin1"), { code: "bad-cell" }, "\\xe9"],
  ["a second format in a later case", "2\n1 1\n@\n1 1\nJ\n", { code: "bad-cell", line: 5, case: 2 }],
  ["swapped sizes in 4179", "4 2\n#J..\n####\n", { code: "bad-row" }, "swapped"],
  ["swapped sizes before any symbol", "1\n3 4\n####\n####\n#@..\n", { code: "bad-row" }, "swapped"],
  ["swapped sizes in a later case", "2\n1 1\n@\n3 2\n@.\n..\n..\n", { code: "bad-row", case: 2 }, "swapped"],
  [
    "a short first row, which is no swap",
    "1\n4 3\n###\n#@..\n####\n",
    { line: 3 },
    "3 cells, but the size line says 4",
  ],
  ["a short row before the first J", "3 4\n####\n###\n#J..\n", { line: 3 }, "3 cells, but the size line says 4"],
  ["a person only in a surplus row", "1\n2 1\n..\n@.\n", { code: "bad-row", line: 4 }],
  ["no person, then the answers", "1\n1 1\n.\nIMPOSSIBLE\n", { code: "bad-person", case: 1 }],
  ["two people in one row", "2\n1 1\n@\n3 1\n@.@\n", { code: "bad-person", line: 5, column: 3, case: 2 }],
  ["two cases without a count", "1 1\n@\n1 1\n@\n", { code: "bad-count", line: 3 }],
  ["a case after a count of 0", "0\n1 1\n@\n", { code: "bad-count", line: 2 }],
  ["a count of 10^18", `1${"0".repeat(18)}\n1 1\n@\n`, { code: "bad-count" }, `1${"0".repeat(18)}`],
  ["a case after the closing fence", "```\n2\n1 1\n@\n```\n1 1\n@\n", { code: "bad-count", line: 6 }],
  ["one cell too many", "1\n25000001 1\n", { code: "too-large", line: 2 }, "25,000,000"],
  ["binary data", Buffer.from([7, 200, 0, 9, 1, 10]), { code: "not-text" }, "binary"],
  ["UTF-16 without its mark", Buffer.from(ONE, "utf16le"), { code: "not-text" }, "UTF-16"],
  ["rich text", "{\\rtf1\\ansi 1\\\n", { code: "not-text" }, "RTF"],
  ["a PDF whose lines would pass for a title", `%PDF-1.4\n${ONE}`, { code: "not-text" }, "PDF"],
  ["a 7z archive", Buffer.from("377abcaf271c0004", "hex"), { fix: expect.stringContaining("Unpack") }, "7Z"],
  ["a title that starts like a BMP", "BMW\n1\n2 1\n@x\n", { code: "bad-cell", line: 4 }],
  ["a replacement character", "1\n2 1\n@\ufffd\n", { code: "bad-cell" }, '"\ufffd"'],
  ["a Git LFS pointer", LFS_POINTER, { code: "not-text", fix: expect.stringContaining("git lfs pull") }, "Git LFS"],
  ["the same with CRLF", LFS_POINTER.replaceAll("\n", "\r\n"), { code: "not-text" }, "Git LFS"],
  ["a tar archive", TAR, { code: "not-text", fix: expect.stringContaining("Unpack") }, "tar archive"],
  ["a gzipped tar archive", gzipSync(TAR), { code: "not-text" }, "tar archive"],
  ["a count that is too low", `${ONE}1 1\n@\n`, { fix: "Correct the count, or remove the extra cases." }, "says 1"],
  ["no count above two cases", "1 1\n@\n1 1\n@\n", { fix: "Put the number of cases on the first line." }],
  ["gzip twice", gzipSync(gzipSync(ONE)), { code: "not-text" }, "gzip"],
  ["text after gzip", Buffer.concat([gzipSync(ONE), Buffer.from("1 1\n@\n")]), { code: "not-text" }, "gzip"],
  ["text after padded gzip", Buffer.concat([gzipSync(ONE), Buffer.from("\0\0@")]), { code: "not-text" }, "gzip"],
])("%s", (_name, input, expected, word = "") => expectRefusal(input, expected, [word]));

describe("an endless input is refused, and its source is closed", () => {
  test.each([
    ["a title", "", "a", "too-large"],
    ["a number", "", "0", "too-large"],
    ["blanks", ONE, " ", "too-large"],
    ["line ends", "1\n", "\n", "too-large"],
    ["a row", "1\n3 3\n", ".", "bad-row"],
    ["rows without a symbol", "1\n3 3\n", "...\n", "bad-row"],
    ["cells after the last case", ONE, "#", "bad-row"],
    ["fences", "", "```\n", "bad-header"],
  ])("%s", async (_name, start, repeated, code) => {
    let isClosed = false;
    async function* endless() {
      try {
        yield start;
        for (;;) yield repeated.repeat(10_000);
      } finally {
        isClosed = true;
      }
    }
    expect(await verdictOn(endless())).toMatchObject({ code });
    expect(isClosed).toBe(true);
  });

  test("gzip of blanks", async () => {
    const member = gzipSync(Buffer.alloc(100_000, " "));
    function* endless() {
      for (;;) yield member;
    }
    expect(await verdictOn(endless())).toMatchObject({ code: "too-large" });
  });
});

test("damage within a gzip file is not blamed on the row that it garbles", async () => {
  const rows = Array(1000).fill(".".repeat(1000));
  const packed = gzipSync(fileOf([["@".padEnd(1000, "."), ...rows]]), { level: 0 });
  packed.write("x", 5000);
  expect(await verdictOn(inChunks(packed, [4096]))).toMatchObject({ code: "not-text" });
  expect(await verdictOn([gzipSync("1\n2 1\n@x\n")])).toMatchObject({ code: "bad-cell" });
});

test.each([
  ["an invalid row", gzipSync("1\n2 1\n@x\n"), "bad-cell"],
  ["a wrong checksum", gzipSync(ONE).fill(1, 22, 24), "not-text"],
  ["data after its end", Buffer.concat([gzipSync(ONE), Buffer.from("\0\0@")]), "not-text"],
  ["a tar archive", gzipSync(TAR), "not-text"],
])("a gzip with %s is refused without waiting for a pipe that stays open", async (_name, packed, code) => {
  const pipe = new PassThrough();
  pipe.write(packed);
  expect(await verdictOn(pipe)).toMatchObject({ code });
  expect(pipe.destroyed).toBe(true);
});

test("people read the position, the case, the excerpt and the fix", async () => {
  expect(describeError("a\n.in", await verdictOn(["2\n1 1\n@\n5 1\n#@…#\n"]))).toBe(
    [
      'a\\x0a.in:5:3: case 2: unexpected "…"; a grid holds only # . @ *',
      "    #@…#",
      "      ^",
      "  An editor has turned three dots into one character. Switch off its autocorrection.",
    ].join("\n"),
  );
});

/** The grids of a 5427 file of digits, cells, spaces and LF, or undefined if it is not valid. */
function readPlainly(text) {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const grids = [];
  for (let count = /^\d+$/.test(lines[0]) ? Number(lines.shift()) : 1; count > 0; count--) {
    const [, width, height] = (/^(\d+) +(\d+)$/.exec(lines.shift()) ?? []).map(Number);
    const rows = lines.splice(0, height).map((row) => row.replaceAll(" ", ""));
    if (!height || rows.length < height || rows.some((row) => row.length !== width)) return undefined;
    if (!/^[#.*]*@[#.*]*$/.test(rows.join(""))) return undefined;
    grids.push(rows);
  }
  return lines.length === 0 ? grids : undefined;
}

function mutations(bytes) {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 1, 1, 7), fc.array(bytes, { maxLength: 2 }));
  const files = fc.array(scatteredGrids([1, 20], [1, 5]), { minLength: 1, maxLength: 4 });
  return fc.tuple(files, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([grids, edits]) => {
    const file = [...Buffer.from(fileOf(grids))];
    for (const [at, removed, added] of edits) file.splice(at % (file.length + 1), removed, ...added);
    return Buffer.from(file);
  });
}

test("any mutation gives answers or an InputError, and the same wherever the chunks end", {
  tags: "slow",
}, async () => {
  const bytes = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from("#.@*JF019 \r\n\x1a")));
  const summary = (verdict) => (typeof verdict === "string" ? verdict : describeError(verdict.code, verdict));
  const property = fc.asyncProperty(mutations(bytes), chunkLengths, async (file, lengths) => {
    expect(summary(await verdictOn(inChunks(file, lengths)))).toBe(summary(await verdictOn([file])));
  });
  await fc.assert(property, { seed: 11624, numRuns: 5000 });
});

test("a mutated file is answered exactly when a plain reader finds it valid", async () => {
  const property = fc.asyncProperty(mutations(fc.constantFrom(...Buffer.from("#.@*0123 \n"))), async (file) => {
    // The plain reader knows no titles.
    fc.pre(/^\s*\d[\d ]*\n/.test(file.toString()));
    const grids = readPlainly(file.toString());
    expect(await verdictOn([file])).toEqual(grids ? answersOf(grids) : expect.any(InputError));
  });
  await fc.assert(property, { seed: 3, numRuns: 5000 });
});

// The kernel takes such rows two at a time, so the fault is tried in the first and in the second of a pair.
test.each([
  ["a bad cell", "#.x.#", "bad-cell"],
  ["a short row", "#..#", "bad-row"],
  ["a long row", "#....#", "bad-row"],
  ["a second person", "#.@.#", "bad-person"],
])("%s among many narrow rows is refused at its line", async (_name, row, code) => {
  for (const lineEnd of ["\n", "\r\n"]) {
    for (const y of [20, 21]) {
      const rows = Array(200).fill("#...#").with(1, "#@..#").with(y, row);
      expect(await verdictOn([["1", "5 200", ...rows, ""].join(lineEnd)])).toMatchObject({ code, line: y + 3 });
    }
  }
});
