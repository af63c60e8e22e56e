import { expect, test } from "vitest";
import { usePlaces } from "../support/places.ts";
import { zipOf } from "../support/zip.ts";
import { BAD, ONE } from "./samples.ts";

const { places } = usePlaces();

test.for(places)("in a %s, --prune removes our results whose input is gone, and no others", async ([, newPlace]) => {
  const gone = { "bad.in": BAD, "edited.in": ONE, "set.zip": zipOf({ "1.in": ONE }), "sub/a.txt": ONE };
  const place = await newPlace({ ...gone, "kept.in": ONE, "kept.dat": ONE, "their.out": "1\n", "their.ans": "1\n" });
  await place.command("run", "--include", "*.dat");
  for (const name of Object.keys(gone)) await place.remove(name);
  await place.put("edited.out", "7\n");
  const before = await place.keys();

  const json = [
    { input: "kept.in", status: "current", result: "kept.out" },
    { input: "bad.in", status: "pruned", result: "bad.err" },
    { input: "set.zip", status: "pruned", result: "set.out.zip" },
    { input: "sub/a.txt", status: "pruned", result: "sub/a.txt.out" },
  ];
  expect(await place.command("run", "--prune", "--dry-run")).toMatchObject({ status: 0, json });
  expect(await place.keys()).toEqual(before);
  expect(await place.command("run", "--prune", "--force")).toMatchObject({ status: 0, json });
  expect(await place.keys()).toEqual(
    before.filter((key) => !json.some((it) => it.status === "pruned" && it.result === key)),
  );
});
