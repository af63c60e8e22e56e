// Plays Lambda in a process of its own: node invoke.mjs cold|warm BUCKET KEY [ROUNDS]. Prints its timings as JSON.
const [mode, Bucket, Key, rounds] = process.argv.slice(2);
const event = { detail: { bucket: { name: Bucket }, object: { key: Key } } };

async function secondsOf(task) {
  const started = performance.now();
  await task();
  return (performance.now() - started) / 1000;
}

let handler;
const load = await secondsOf(async () => {
  ({ handler } = await import("../../dist/functions/on-upload/index.mjs"));
});

async function answer() {
  const { outcomes } = await handler(event, { getRemainingTimeInMillis: () => 900_000 });
  if (outcomes[0].status !== "solved") throw new Error(JSON.stringify(outcomes));
}

if (mode === "cold") console.log(JSON.stringify({ load, first: await secondsOf(answer) }));
else {
  const { DeleteObjectCommand, GetObjectCommand } = await import("@aws-sdk/client-s3");
  const client = (await import("../support/seaweed.mjs")).clientFor(process.env.AWS_ENDPOINT_URL_S3);
  async function download() {
    for await (const _ of (await client.send(new GetObjectCommand({ Bucket, Key }))).Body);
  }
  const samples = [];
  for (let round = 0; round <= Number(rounds); round++) {
    await client.send(new DeleteObjectCommand({ Bucket, Key: Key.replace(/in$/, "out") }));
    samples.push({ download: await secondsOf(download), handler: await secondsOf(answer) });
  }
  // The first round warms both up.
  console.log(JSON.stringify(samples.slice(1)));
}
