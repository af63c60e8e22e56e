import { basename, dirname } from "node:path";
import { writeFiles } from "../../io/files/output-files.ts";
import { isFolder } from "../../io/files/paths.ts";
import { IoError } from "../../io/system-error.ts";
import { counted, grouped } from "../../io/text/numbers.ts";
import { printable } from "../../io/text/quoting.ts";
import type { Building } from "../../puzzle/building.ts";
import { readBuildings } from "../../puzzle/parse/read-buildings.ts";
import { type Explanation, explainBuilding } from "../../tools/explain/explanation.ts";
import { toHtml } from "../../tools/explain/html.ts";
import { toJson } from "../../tools/explain/json.ts";
import { headline, reasons } from "../../tools/explain/summary.ts";
import { toSvg } from "../../tools/explain/svg.ts";
import { textMaps } from "../../tools/explain/text-maps.ts";
import { Exit, UsageError } from "../exit.ts";
import { type InputFile, readInput } from "../input-file.ts";
import { OutputGuard } from "../output-guard.ts";
import { outputScreen, print } from "../terminal.ts";

interface Options {
  case: number;
  json?: boolean;
  html?: string;
  svg?: string;
}

export function explain(path: string, options: Options): Promise<number> {
  return readInput(path, async (input) => {
    checkOutputs(path, options);
    const explanation = explainBuilding(await readCase(input, options.case));
    // Files come first, so that a closed pipe cannot lose them. They get passed around, so they name no folders.
    const name = basename(input.name);
    const save = (path: string, content: string) => writeFiles([{ path, content }], { replace: true });
    if (options.html) await save(options.html, toHtml(`${name}, case ${options.case}`, explanation));
    if (options.svg) await save(options.svg, toSvg(`${printable(name)}, case ${options.case}`, explanation));
    if (options.json) for (const piece of toJson(options.case, explanation)) await print(piece);
    else await print(toText(`${printable(input.name)}, case ${options.case}`, explanation, options));
    return Exit.ok;
  });
}

/** Reads to the end, because an error after the case may mean that the case itself was misread. */
async function readCase({ name, bytes }: InputFile, wanted: number): Promise<Building> {
  let count = 0;
  let found: Building | undefined;
  for await (const building of readBuildings(bytes)) if (++count === wanted) found = building;
  if (!found) throw new UsageError(`there is no case ${wanted}: ${name} has ${counted(grouped(count), "case")}`);
  return found;
}

function toText(title: string, explanation: Explanation, { html }: Options): string {
  const pointer = html ? `Open ${printable(html)} to see it.` : "Add --html OUT.html to see it.";
  const maps = textMaps(explanation, outputScreen()) ?? [`The building is too large for the terminal. ${pointer}`];
  return `${[headline(title, explanation), ...reasons(explanation), "", ...maps].join("\n")}\n`;
}

function checkOutputs(input: string, { html, svg }: Options): void {
  const guard = new OutputGuard(input === "-" ? [0, 1, 2] : [1, 2]);
  if (input !== "-") guard.protect(input, "the input");
  for (const [flag, path] of Object.entries({ "--html": html, "--svg": svg })) {
    if (path === undefined) continue;
    guard.claimFile(flag, path, { replace: true });
    if (!isFolder(dirname(path))) throw new IoError(`could not write ${path}: there is no folder ${dirname(path)}`);
  }
}
