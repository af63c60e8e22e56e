import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import type { S3Client } from "@aws-sdk/client-s3";
import { quote } from "../../io/quoting.ts";
import { ifPresent } from "../../io/system-error.ts";

/** For a profile that does not exist, the SDK would silently go on to other credentials, such as the machine's role. */
export function refuseMissingProfile(client: S3Client): void {
  const { AWS_PROFILE: profile, AWS_CONFIG_FILE, AWS_SHARED_CREDENTIALS_FILE } = process.env;
  if (!profile || sectionsOf(AWS_SHARED_CREDENTIALS_FILE || "~/.aws/credentials").includes(profile)) return;
  const names = [`profile ${profile}`, profile === "default" && profile];
  if (sectionsOf(AWS_CONFIG_FILE || "~/.aws/config").some((section) => names.includes(section))) return;
  const message = `AWS_PROFILE names the profile ${quote(profile)}, which is missing; see "aws configure list-profiles"`;
  client.middlewareStack.add(() => () => Promise.reject(new Error(message)));
}

function sectionsOf(path: string): string[] {
  const text = ifPresent(() => readFileSync(path.replace(/^~(?=\/)/, homedir), "utf8")) ?? "";
  return [...text.matchAll(/^\s*\[(.+?)\]/gm)].map(([, name = ""]) => name.replace(/["']/g, ""));
}
