import type { Explanation } from "./explanation.ts";
import { outside, type Position, positionOf } from "./positions.ts";

const MAX_TURNS = 5000;
const MIN_CELL_PIXELS_FOR_LINE = 6;

/** The person's route as a line to draw. */
export class RouteShape {
  /** True if the route leads through much of the building, so that marking its cells would cover the fire. */
  readonly isEverywhere: boolean;
  /** The seconds in which the route changes direction. */
  readonly #turns: number[] = [];
  readonly #explanation: Explanation;

  constructor(explanation: Explanation) {
    this.#explanation = explanation;
    const { building, route } = explanation;
    this.isEverywhere = route.length > building.cells.length / 4;
    for (let second = 1; second < route.length - 1; second++) {
      const isStraight =
        (route[second - 1] as number) + (route[second + 1] as number) === 2 * (route[second] as number);
      if (!isStraight) this.#turns.push(second);
    }
  }

  /** Where the person is. In the second of the escape that is just outside. */
  positionAt(second: number): Position {
    const { building, route } = this.#explanation;
    const cell = route[second];
    if (cell !== undefined) return positionOf(building, cell);
    return route.length === 0 ? positionOf(building, building.person) : outside(building, route.at(-1) as number);
  }

  /** The points of the line between two seconds. */
  line(from: number, to: number): Position[] {
    const lastInside = this.#explanation.route.length - 1;
    const between = [...this.#turns, lastInside].filter((second) => from < second && second < to);
    return [from, ...between, to].map((second) => this.positionAt(second));
  }

  /** True if the route's line would hide the building at this scale. */
  isDense(cellPixels: number): boolean {
    const { building, route } = this.#explanation;
    const isSparse = route.length <= 5 * (building.width + building.height) && this.#turns.length <= MAX_TURNS;
    return !isSparse && cellPixels < MIN_CELL_PIXELS_FOR_LINE;
  }
}
