import { Cell } from "../../../puzzle/building.ts";
import { NEVER } from "../../../puzzle/reference-search.ts";
import { placeOf, seconds } from "../summary.ts";
import { building, explanation, personAt } from "./scene.ts";

const { answer, route, fireTimes, walkTimes } = explanation;

export function describePerson(second: number): string {
  const { steps, isCaught } = personAt(second);
  if (steps === answer) return `The person got out at ${seconds(answer)}.`;
  const cell = route[steps] as number;
  if (!isCaught) return `The person is in ${placeOf(building, cell)}.`;
  return `The fire caught the person at ${seconds(fireTimes[cell] as number)}, in ${placeOf(building, cell)}.`;
}

export function describeCell(cell: number): string {
  const place = placeOf(building, cell);
  if (building.cells[cell] === Cell.wall) return `${place}\nwall`;
  const [fire, walk] = [fireTimes[cell] as number, walkTimes[cell] as number];
  const timeOf = (time: number) => (time === NEVER ? "never" : seconds(time));
  return `${place}\nfire: ${timeOf(fire)}\nperson: ${timeOf(walk)}${walk !== NEVER && walk >= fire ? ", too late" : ""}`;
}
