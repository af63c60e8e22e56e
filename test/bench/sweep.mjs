// node sweep.mjs BUCKET KEYS ENDPOINT: lists the bucket, and gives the built sweep bundle batches of KEYS keys in turn.
import { paginateListObjectsV2 } from "@aws-sdk/client-s3";
import { handler } from "../../dist/functions/sweep/index.mjs";
import { clientFor } from "../support/seaweed.mjs";

const [bucket, keys, endpoint] = process.argv.slice(2);
const client = clientFor(endpoint);
const items = [];
for await (const { Contents } of paginateListObjectsV2({ client }, { Bucket: bucket })) {
  items.push(...Contents.map(({ Key, ETag, Size }) => ({ Key, Etag: ETag, Size })));
}

const started = performance.now();
let current = 0;
while (items.length > 0) {
  const { totals } = await handler({ BatchInput: { bucket, isListing: true }, Items: items.splice(0, Number(keys)) });
  current += totals.current;
}
console.error(`${current.toLocaleString("en")} current in ${(performance.now() - started) / 1000} s`);
