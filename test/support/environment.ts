// Whatever account the developer has set up, tests and their child processes only reach the test server.
import { inject } from "vitest";
import { awsEnvironment } from "./seaweed.mjs";

for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) delete process.env[name];
const endpoint = inject("s3Endpoint");
Object.assign(process.env, { AWS_EC2_METADATA_DISABLED: "true", CDK_DISABLE_CLI_TELEMETRY: "true" });
if (endpoint) Object.assign(process.env, awsEnvironment(endpoint));
