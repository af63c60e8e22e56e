import { expect, test } from "vitest";
import { fileBehindPlaceholder, placeholderFor } from "../../lib/store/keys.ts";

test.each([
  ["2.in", ".2.in.icloud"],
  ["a.b/$&/2.in.gz", "a.b/$&/.2.in.gz.icloud"],
])("%s has the stand-in %s", (file, standIn) => {
  expect(placeholderFor(file)).toBe(standIn);
  expect(fileBehindPlaceholder(standIn)).toBe(file);
});

test.each(["2.in.icloud", ".icloud", ".2.in", ".a.icloud/2.in", ".a/b.icloud"])("%s is no stand-in", (key) => {
  expect(fileBehindPlaceholder(key)).toBeUndefined();
});
