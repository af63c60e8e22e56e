// What the page shows. A page holds one building, so all its modules share these values.
import { explainBuilding, withRouteToLastCell } from "../explanation.ts";
import { unpack } from "../packed-building.ts";
import type { Position } from "../positions.ts";
import { RouteShape } from "../route-shape.ts";
import { byId } from "./elements.ts";
import { Viewport } from "./viewport.ts";

export const building = unpack(JSON.parse(byId("building").textContent));
export const explanation = withRouteToLastCell(explainBuilding(building));
export const routeShape = new RouteShape(explanation);
export const view = new Viewport(building);

/** The person follows the route until they are out, or until its next cell is not safe. There they wait. */
export function personAt(second: number): { steps: number; position: Position; isCaught: boolean } {
  const { answer, route, safeCells, fireTimes } = explanation;
  const steps = Math.min(second, answer ?? safeCells - 1);
  const isCaught = answer === null && second >= (fireTimes[route[steps] as number] as number);
  return { steps, position: routeShape.positionAt(steps), isCaught };
}
