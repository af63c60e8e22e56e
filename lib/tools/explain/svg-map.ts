import { NEVER } from "../../puzzle/reference-search.ts";
import type { Explanation } from "./explanation.ts";
import { rounded, tag } from "./markup.ts";
import { Colour, EXIT_PATH, MIN_NUMBERED_CELL, MIN_SIDE_PIXELS, PALETTE, type Shader, shaderAt } from "./palette.ts";
import { type Position, positionOf } from "./positions.ts";
import { MAX_SIDE_PIXELS, toPng, withRoute } from "./raster.ts";
import { RouteShape } from "./route-shape.ts";

const MAX_CELL_PIXELS = 46;
const MIN_MARKED_CELL = 10;
const MAX_NUMBERED_STEPS = 100;

/** Sizes in pixels. */
export interface Layout {
  readonly cell: number;
  readonly width: number;
  readonly height: number;
  readonly hasNumbers: boolean;
  readonly hasFlames: boolean;
  readonly hasNumberedSteps: boolean;
  centreOf(position: Position): [x: number, y: number];
}

export function layoutOf({ building, safeCells }: Explanation): Layout {
  const fitting = Math.min(MAX_SIDE_PIXELS / Math.max(building.width, building.height), MAX_CELL_PIXELS);
  const cell = Math.floor(fitting) || fitting;
  const width = Math.max(building.width * cell, MIN_SIDE_PIXELS);
  const height = Math.max(building.height * cell, MIN_SIDE_PIXELS);
  const hasNumbers = cell >= MIN_NUMBERED_CELL;
  // A position outside the building lies 16 pixels from its edge, at any scale.
  const along = (index: number, count: number, side: number) =>
    index < 0 ? -16 : index < count ? ((index + 0.5) * side) / count : side + 16;
  return {
    cell,
    width,
    height,
    hasNumbers,
    hasFlames: cell >= MIN_MARKED_CELL,
    hasNumberedSteps: hasNumbers && safeCells <= MAX_NUMBERED_STEPS,
    centreOf: ([row, column]) => [along(column, building.width, width), along(row, building.height, height)],
  };
}

/** The building, with its top left corner at the origin. */
export function svgMap(explanation: Explanation, layout: Layout): string[] {
  const { building, fires, lastFireTime } = explanation;
  const { width, height } = layout;
  const routeShape = new RouteShape(explanation);
  const afterFire = shaderAt(explanation, lastFireTime ?? 0);
  const shadeOf = routeShape.isDense(layout.cell) ? withRoute(afterFire, explanation, routeShape) : afterFire;
  const flameAt = (cell: number) => flame(...layout.centreOf(positionOf(building, cell)), layout.cell / 2);
  return [
    ...(layout.hasNumbers ? numberedCells(explanation, shadeOf, layout) : [bitmap(toPng(building, shadeOf), layout)]),
    tag("rect", { width, height, fill: "none", stroke: Colour.wall }),
    ...routeMarks(explanation, routeShape, layout),
    ...(layout.hasFlames ? fires.map(flameAt) : []),
  ];
}

export function flame(x: number, y: number, size: number): string {
  return tag("use", { href: "#flame", transform: `translate(${rounded(x)} ${rounded(y)}) scale(${size / 20})` });
}

export function disc(x: number, y: number, r: number, label: string, isHollow = false): string {
  const [fill, line] = isHollow ? [Colour.paper, Colour.route] : [Colour.route, Colour.paper];
  const font = { "font-size": r * 1.15, "font-weight": 600, "text-anchor": "middle" };
  return (
    tag("circle", { cx: x, cy: y, r, fill, stroke: line, "stroke-width": isHollow ? 3 : 1.5 }) +
    (label && tag("text", { x, y: y + r * 0.4, fill: line, ...font }, label))
  );
}

export function exitMark(x: number, y: number, size: number): string {
  const transform = `translate(${rounded(x)} ${rounded(y)}) scale(${rounded(size / 20)})`;
  return tag("path", { d: EXIT_PATH, transform, fill: Colour.paper, stroke: Colour.route, "stroke-width": 3 });
}

function numberedCells({ building, fireTimes }: Explanation, shadeOf: Shader, { cell: size }: Layout): string[] {
  const squares: string[] = [];
  const numbers: string[] = [];
  fireTimes.forEach((time, cell) => {
    const [y, x] = positionOf(building, cell).map((index) => index * size) as Position;
    squares.push(tag("rect", { x, y, width: size, height: size, fill: `rgb(${PALETTE[shadeOf(cell)]})` }));
    if (time !== NEVER) numbers.push(tag("text", { x: x + 3, y: y + size * 0.28 }, `${time}`));
  });
  return [
    tag("g", { stroke: Colour.wall, "stroke-opacity": 0.2, "shape-rendering": "crispEdges" }, squares.join("\n")),
    tag("g", { "font-size": size * 0.27 }, numbers.join("\n")),
  ];
}

/** Shapes for a million cells would take tens of megabytes. */
function bitmap(png: Buffer, { width, height, cell }: Layout): string {
  const href = `data:image/png;base64,${png.toString("base64")}`;
  const style = `image-rendering:${cell > 2 ? "pixelated" : "auto"}`;
  return tag("image", { width, height, preserveAspectRatio: "none", style, href });
}

function routeMarks({ answer, route, safeCells }: Explanation, routeShape: RouteShape, layout: Layout): string[] {
  const isDense = routeShape.isDense(layout.cell);
  const thickness = Math.max(layout.cell / 9, 3);
  const radius = Math.max(layout.cell * 0.21, 6);
  const centreAt = (second: number) => layout.centreOf(routeShape.positionAt(second));
  const line = (from: number, to: number, style: Record<string, string>): string => {
    const points = routeShape.line(from, to).map((position) => layout.centreOf(position).map(rounded));
    const shape = { points: points.join(" "), fill: "none", "stroke-linejoin": "round" };
    return (
      tag("polyline", { ...shape, stroke: Colour.paper, "stroke-width": thickness + 3 }) +
      tag("polyline", { ...shape, stroke: Colour.route, "stroke-width": thickness, ...style })
    );
  };

  const marks: string[] = [];
  if (answer !== null) marks.push(line(isDense ? answer - 1 : 0, answer, { "marker-end": "url(#arrow)" }));
  else if (route.length > 0) {
    const dashed = { stroke: Colour.ink, "stroke-dasharray": "4 4" };
    if (!isDense) marks.push(line(0, safeCells - 1, {}), line(safeCells - 1, route.length - 1, dashed));
    marks.push(exitMark(...centreAt(route.length - 1), 2.4 * radius));
  }
  for (let second = 1; layout.hasNumberedSteps && second < safeCells; second++) {
    marks.push(disc(...centreAt(second), radius, `${second}`));
  }
  return [...marks, disc(...centreAt(0), radius, layout.hasNumbers ? "0" : "", true)];
}
