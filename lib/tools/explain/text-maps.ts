import type { Screen, TextColour } from "../../io/text/screen.ts";
import { type Building, Cell } from "../../puzzle/building.ts";
import { NEVER } from "../../puzzle/reference-search.ts";
import type { Explanation } from "./explanation.ts";
import { outside, positionOf } from "./positions.ts";

const MAX_ROWS = 100;

type Mark = [text: string, colour?: TextColour];

/** The lines of the fire's map and the route's, or undefined if they do not fit the screen. */
export function textMaps(explanation: Explanation, screen: Screen): string[] | undefined {
  const { building, verdict, fireTimes, lastFireTime, route, safeCells } = explanation;
  const labelWidth = String(building.height - 1).length;
  const cellWidth = String(Math.max(lastFireTime ?? 0, building.width - 1)).length;
  if (building.height > MAX_ROWS || labelWidth + 1 + building.width * (cellWidth + 1) > screen.columns)
    return undefined;

  const line = (label: string, markAt: (column: number) => Mark): string => {
    const cells = Array.from({ length: building.width }, (_, column) => {
      const [text, colour] = markAt(column);
      return " ".repeat(cellWidth + 1 - text.length) + (colour ? screen.paint(text, colour) : text);
    });
    return `${screen.paint(label.padStart(labelWidth), "dim")} ${cells.join("")}`;
  };
  const map = (markOf: (cell: number) => Mark): string[] => [
    line("", (column) => [String(column), "dim"]),
    ...Array.from({ length: building.height }, (_, row) =>
      line(String(row), (column) => {
        const cell = row * building.width + column;
        return building.cells[cell] === Cell.wall ? ["#".repeat(cellWidth), "dim"] : markOf(cell);
      }),
    ),
  ];

  const secondAt = new Map(Array.from(route, (cell, second) => [cell, second]));
  const routeColour = (cell: number): TextColour | undefined => {
    const second = secondAt.get(cell);
    return second === undefined ? undefined : second < safeCells ? "green" : "yellow";
  };
  const fireMark = (cell: number): Mark => [
    fireTimes[cell] === NEVER ? "." : String(fireTimes[cell]),
    building.cells[cell] === Cell.fire ? "red" : routeColour(cell),
  ];
  const routeMark = (cell: number): Mark => {
    const second = secondAt.get(cell);
    if (cell === building.person) return ["@", "green"];
    if (building.cells[cell] === Cell.fire) return ["*", "red"];
    if (second === undefined) return ["."];
    return [second < safeCells ? arrow(building, cell, route[second + 1]) : "x", routeColour(cell)];
  };
  const routeTitle = {
    escape: "The route (@ person, * fire):",
    "fire-first": "The closest call (@ person, * fire, x the fire is first):",
    "walled-off": "The building (@ person, * fire):",
    "no-exit": "The building (@ person, * fire):",
  }[verdict];
  return [
    "The second in which each cell catches fire (# wall, . never):",
    ...map(fireMark),
    "",
    routeTitle,
    ...map(routeMark),
  ];
}

/** Points to `next`, or out of the building without it. */
function arrow(building: Building, cell: number, next: number | undefined): string {
  const [row, column] = positionOf(building, cell);
  const [toRow, toColumn] = next === undefined ? outside(building, cell) : positionOf(building, next);
  if (toRow !== row) return toRow < row ? "^" : "v";
  return toColumn < column ? "<" : ">";
}
