// The S3 server of the tests and the benchmark. From dist/, since Node 20 runs the benchmark and loads no TypeScript.
import * as access from "../../dist/local/s3-access.mjs";
import * as seaweed from "../../dist/local/seaweed.mjs";

export { findSeaweed, fromCondaForge } from "../../dist/local/programs.mjs";

export const HOW_TO_GET_SEAWEED =
  "put SeaweedFS's `weed` on PATH, or micromamba, mamba or conda, which install it from conda-forge";

/** In the one form that Garage takes. */
export const credentials = { accessKeyId: `GK${"1".repeat(24)}`, secretAccessKey: "2".repeat(64) };

/** Settings under which the SDK talks to `endpoint` and to nothing else. */
export const awsEnvironment = (endpoint) => ({
  ...access.NO_ACCOUNT,
  ...access.clientSettings({ endpoint, ...credentials }),
});

export const clientFor = (endpoint, maxAttempts) => access.clientFor({ endpoint, ...credentials }, maxAttempts);

export const startSeaweed = (program, options) => seaweed.startSeaweed(program, { credentials, ...options });
