import { counted, grouped } from "../../io/text/numbers.ts";
import { printable } from "../../io/text/quoting.ts";
import type { Screen, TextColour } from "../../io/text/screen.ts";
import type { Place, Report } from "./audit.ts";

const MAX_GROUPS_SHOWN = 10;
const MAX_PLACES_SHOWN = 3;

/** The report for people: a line for each mistake, for each limit never reached, and for the first duplicates. */
export function reportText({ mistakes, limits, duplicates }: Report, { paint }: Screen): string {
  const idWidth = Math.max(...[...mistakes, ...limits].map(({ id }) => id.length));
  const line = (label: string, colour: TextColour, text: string): string =>
    `${paint(label.padEnd(10), colour)} ${text}\n`;
  const lines = mistakes.map(({ id, description, caughtBy }) =>
    caughtBy
      ? line("caught", "green", `${id.padEnd(idWidth)}  ${placeText(caughtBy)}`)
      : line("survives", "red", `${id.padEnd(idWidth)}  ${description}`),
  );
  for (const { id, description, reachedBy } of limits) {
    if (!reachedBy) lines.push(line("unreached", "yellow", `${id.padEnd(idWidth)}  ${description}`));
  }
  for (const group of duplicates.slice(0, MAX_GROUPS_SHOWN)) lines.push(line("duplicate", "yellow", groupText(group)));
  if (duplicates.length > MAX_GROUPS_SHOWN) {
    const rest = counted(grouped(duplicates.length - MAX_GROUPS_SHOWN), "more building");
    lines.push(line("duplicate", "yellow", `${rest}; --json lists them all`));
  }
  return lines.join("");
}

export function totalsText({ cases, mistakes, duplicates }: Report): string {
  const caught = mistakes.filter(({ caughtBy }) => caughtBy).length;
  const repeats = duplicates.reduce((sum, group) => sum + group.length - 1, 0);
  const totals = `${counted(grouped(cases), "case")}: ${caught} of ${mistakes.length} mistakes caught`;
  return repeats === 0 ? totals : `${totals}, ${counted(grouped(repeats), "duplicate")}`;
}

function groupText(group: Place[]): string {
  const shown = group.slice(0, MAX_PLACES_SHOWN).map(placeText).join(" = ");
  return group.length > MAX_PLACES_SHOWN ? `${shown} and ${grouped(group.length - MAX_PLACES_SHOWN)} more` : shown;
}

function placeText(place: Place): string {
  return `${printable(place.input)} case ${place.case}`;
}
