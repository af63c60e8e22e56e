// The built on-upload bundle against SeaweedFS on loopback.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { awsEnvironment, clientFor, findSeaweed, HOW_TO_GET_SEAWEED, startSeaweed } from "../support/seaweed.mjs";
import { geometricMean, median, timed, weighed } from "./measure.mjs";
import { megabytes, seconds, table, target, times } from "./report.mjs";
import { gigabyte, sealedRooms } from "./solving.mjs";
import { expectSame, FAMILIES, peer, solve, workload } from "./workloads.mjs";

const Bucket = "bench";
// SeaweedFS compresses text, and unpacking it slows some downloads fivefold. It leaves a picture as it is.
const STORAGE = {
  "stored as by default": { ContentType: undefined, most: 1.5 },
  "stored uncompressed": { ContentType: "image/jpeg", most: 1.8 },
};
const lastLine = ({ stdout }) => JSON.parse(stdout.toString().trimEnd().split("\n").at(-1));
const invoke = (...args) => [process.execPath, join(import.meta.dirname, "invoke.mjs"), ...args];

export async function handler(rounds) {
  const program = findSeaweed();
  if (!program) {
    console.log(`\nSkipping the handler: ${HOW_TO_GET_SEAWEED}.`);
    return;
  }
  const { endpoint, stop } = await startSeaweed(program);
  const env = awsEnvironment(endpoint);
  // A new client each time, since connections time out while a measurement blocks this process.
  const send = (command) => clientFor(endpoint).send(command);
  const put = (Key, file, ContentType) =>
    send(new PutObjectCommand({ Bucket, Key, ContentType, Body: readFileSync(file) }));
  const get = async (Key) =>
    Buffer.from(await (await send(new GetObjectCommand({ Bucket, Key }))).Body.transformToByteArray());
  try {
    await send(new CreateBucketCommand({ Bucket }));
    for (const [storage, { ContentType, most }] of Object.entries(STORAGE)) {
      const row = table(`The warm handler, ${storage}`, "Building", "download s", "handler s", "ratio");
      const ratios = [];
      for (const kind of FAMILIES) {
        await put(`${kind}.in`, workload(kind), ContentType);
        const samples = lastLine(timed(invoke("warm", Bucket, `${kind}.in`, String(rounds + 2)), { env }));
        expectSame(`${kind} in the bucket`, await get(`${kind}.out`), peer("textbook", workload(kind)).stdout);
        const [download, time] = ["download", "handler"].map((name) => median(samples.map((sample) => sample[name])));
        row(kind, seconds(download), seconds(time), times(time / download));
        ratios.push(time / download);
      }
      target(`the warm handler against a download, ${storage}`, geometricMean(ratios), { most });
    }

    const starts = [];
    for (let round = 0; round < rounds; round++) {
      await put(`cold-${round}.in`, workload("tiny", { cases: 5 }));
      const result = timed(invoke("cold", Bucket, `cold-${round}.in`), { env });
      starts.push({ ...lastLine(result), whole: result.seconds });
    }
    let row = table("The cold handler, on five cases", "loading the bundle s", "first call s", "whole process s");
    row(...["load", "first", "whole"].map((name) => seconds(median(starts.map((start) => start[name])))));

    row = table("The handler on 1 GB", "Input", "s", "peak memory");
    const peaks = [];
    for (const [name, file] of Object.entries({
      rubble: gigabyte(),
      "3 × 3 cases, multipart answers": sealedRooms(),
    })) {
      const key = `huge-${peaks.length}`;
      await put(`${key}.in`, file, STORAGE["stored uncompressed"].ContentType);
      const result = weighed(invoke("cold", Bucket, `${key}.in`), { env });
      expectSame(name, await get(`${key}.out`), solve(file).stdout);
      row(name, seconds(result.seconds), megabytes(result.megabytes));
      peaks.push(result.megabytes);
    }
    target("peak memory of the handler on 1 GB", Math.max(...peaks), { most: 256 }, megabytes);
  } finally {
    await stop();
  }
}
