import { grouped } from "../../io/text/numbers.ts";
import type { Building } from "../../puzzle/building.ts";
import { NEVER } from "../../puzzle/reference-search.ts";
import type { Explanation } from "./explanation.ts";
import { positionOf } from "./positions.ts";

export const seconds = (time: number): string => `${grouped(time)} s`;

export function placeOf(building: Building, cell: number): string {
  const [row, column] = positionOf(building, cell);
  return `row ${row}, column ${column}`;
}

export function headline(title: string, { building, answer }: Explanation): string {
  return `${title} (${grouped(building.width)} wide, ${grouped(building.height)} high): ${answer ?? "IMPOSSIBLE"}`;
}

/** Why the answer is what it is, in sentences that each fit a line. */
export function reasons({ building, verdict, route, fireTimes }: Explanation): string[] {
  const start = placeOf(building, building.person);
  if (verdict === "no-exit") return ["There is no exit: every cell on the edge is a wall."];
  if (verdict === "walled-off") return [`No exit can be reached: walls shut in the person at ${start}.`];

  const walk = route.length - 1;
  const exit = placeOf(building, route[walk] as number);
  const fire = fireTimes[route[walk] as number] as number;
  if (verdict === "fire-first") {
    return [
      "The fire is first at every exit that the person could walk to.",
      `The closest call is the exit at ${exit}.`,
      fire === walk
        ? `Both get there at ${seconds(walk)}, and a tie goes to the fire.`
        : `It burns from ${seconds(fire)}, and the person needs ${seconds(walk)} to get there.`,
    ];
  }
  return [
    walk === 0
      ? `The person starts on the edge, at ${exit}.`
      : `The person walks from ${start} to the exit at ${exit} in ${seconds(walk)}.`,
    `Stepping out takes 1 s. The fire ${fire === NEVER ? "never gets there" : `gets there at ${seconds(fire)}`}.`,
  ];
}
