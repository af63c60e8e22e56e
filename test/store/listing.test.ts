import { ListObjectsV2Command } from "@aws-sdk/client-s3";
import { expect, test } from "vitest";
import { partialListing } from "../../lib/store/listing.ts";
import { listedObject } from "../../lib/store/s3/lookups.ts";
import { newBucket, noS3, s3 } from "../support/s3.ts";

const listingOf = (keys) => partialListing(keys.map((key) => ({ key, version: "v" })));

// Around "/" and ".", and where UTF-8 and UTF-16 sort differently.
const STEMS = ["a", "a-", "a b", "a0", "a/a", "a/b/c", "a.f/x", "a.j/x", "a!/x", "b", "불", "\uff5e", "😀", "😀/a"];
const KEYS = STEMS.flatMap((stem) => [".ans", ".err", ".in", ".out"].map((ending) => stem + ending));

function expectNoStretchToLackAKey(keys) {
  for (let from = 0; from < keys.length; from++) {
    for (let to = from + 1; to <= keys.length; to++) {
      const listing = listingOf(keys.slice(from, to));
      expect(keys.filter((key) => listing.lacks(key))).toEqual([]);
    }
  }
}

test("no stretch of a listing in S3's order lacks a key that exists", () => {
  expectNoStretchToLackAKey(KEYS.toSorted((a, b) => Buffer.from(a).compare(Buffer.from(b))));
});

test.skipIf(noS3)("nor does one in the order of the test server", async () => {
  const bucket = await newBucket();
  await Promise.all(KEYS.map((key) => bucket.put(key, Buffer.from("x"))));
  const { Contents } = await s3.send(new ListObjectsV2Command({ Bucket: bucket.name }));
  expect(Contents).toHaveLength(KEYS.length);
  expectNoStretchToLackAKey(Contents.map(({ Key }) => Key));
});

test.each([
  [true, "between its ends", ["a.in", "b.in"]],
  [true, "between folders", ["a/b.in", "b.in", "c/b.in"]],
  [false, "before its first key", ["b.in", "b.out"]],
  [false, "after its last key", ["a.in", "b.ans"]],
  [false, "where servers differ", ["b/x", "c.in"]],
  [false, "in no known order", ["a.in", "d.in", "c.in"]],
  [false, "in an empty stretch", []],
])("it is %s that b.err is known to be absent %s", (isKnown, _, keys) => {
  expect(listingOf(keys).lacks("b.err")).toBe(isKnown);
});

test("a listed ETag gives the version that a HEAD does, with or without its quotes", () => {
  const versions = ['"abc-2"', "abc-2", undefined].map((etag) => listedObject("a.in", etag).version);
  expect(versions).toEqual(['"abc-2"', '"abc-2"', undefined]);
});
