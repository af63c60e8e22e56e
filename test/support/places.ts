import { symlinkSync } from "node:fs";
import { snapshot } from "../cli/drive.ts";
import { cli } from "./cli.ts";
import { newFolder } from "./folder.ts";
import { useHandlers } from "./handlers.ts";
import { faults } from "./proxy.ts";
import { noS3 } from "./s3.ts";

/** For tests that hold in a folder and in a bucket alike. `command` gives outcomes with short names in both. */
export function usePlaces() {
  const stage = useHandlers();

  async function folder(files) {
    const here = newFolder(files);
    return {
      ...here,
      command: (name, ...flags) => cli([name, ".", "--json", ...flags], { cwd: here.root }),
      /** Differs after any change. */
      changes: () => snapshot(here),
      breakResult(name) {
        here.put(name, "1");
        symlinkSync("x".repeat(300), here.path(".fire-escape"));
      },
    };
  }

  async function bucket(files) {
    const here = await stage.newPrefix(files);
    return {
      ...here,
      async command(name, ...flags) {
        const { json, ...rest } = await cli([name, here.url, "--json", ...flags]);
        return { ...rest, json: JSON.parse(JSON.stringify(json).replaceAll(here.url, "")) };
      },
      changes: () => stage.proxy.requests.filter(({ action }) => !["HEAD", "GET", "LIST"].includes(action)),
      breakResult: (name) => here.inject("HEAD", name, faults.status(405, "MethodNotAllowed")),
    };
  }

  return { stage, bucket, places: Object.entries(noS3 ? { folder } : { folder, bucket }) };
}
