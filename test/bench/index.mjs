// npm run bench [-- PART...]. ROUNDS and SEED in the environment change the number of runs and the workloads.
import { availableParallelism, cpus } from "node:os";
import { bucket } from "./bucket.mjs";
import { folder, names, scale } from "./folder.mjs";
import { generate } from "./generating.mjs";
import { handler } from "./handler.mjs";
import { judge, languages, sandbox } from "./judge.mjs";
import { memory } from "./memory.mjs";
import { printTargets } from "./report.mjs";
import { latency, service } from "./service.mjs";
import { audit, families, limits, shapes, sizes } from "./solving.mjs";
import { submit } from "./submit.mjs";
import { buildPeers } from "./workloads.mjs";
import { zip } from "./zip.mjs";

const parts = {
  families,
  shapes,
  sizes,
  limits,
  handler,
  memory,
  folder,
  scale,
  names,
  bucket,
  submit,
  service,
  latency,
  zip,
  audit,
  generate,
  judge,
  sandbox,
  languages,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const rounds = Number(process.env.ROUNDS ?? 5);
if (!chosen.every((name) => Object.hasOwn(parts, name)) || !(rounds >= 1)) {
  console.error(`usage: [ROUNDS=5] [SEED=1] npm run bench -- [${Object.keys(parts).join("] [")}]`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}, ${rounds} rounds`);
buildPeers();
for (const name of chosen) await parts[name](rounds);
process.exitCode = printTargets() ? 0 : 1;
