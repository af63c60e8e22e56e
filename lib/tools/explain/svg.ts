import type { Explanation } from "./explanation.ts";
import { escaped, tag } from "./markup.ts";
import { Colour, FLAME_PATH, HEAT_STOPS } from "./palette.ts";
import { headline, reasons, seconds } from "./summary.ts";
import { disc, exitMark, flame, type Layout, layoutOf, svgMap } from "./svg-map.ts";

const MARGIN = 32;
const LINE = 21;
const TEXT_SIZE = 14;
const TITLE_SIZE = 19;
const TITLE_FONT = { "font-size": TITLE_SIZE, "font-weight": 600 };
const TITLE_LINE = 25;
const SCALE_WIDTH = 180;

/** An entry of the legend: a mark that is drawn around the origin, and what it means. */
type LegendEntry = [mark: string, label: string];

/** The picture has its own background, so it reads the same on a light page and a dark one. */
export function toSvg(title: string, explanation: Explanation): string {
  const layout = layoutOf(explanation);
  const heading = headline(title, explanation);
  // A file name has no spaces to break at.
  const headingLines = heading.match(/.{1,80}/gsu) ?? [];
  const textTop = 23 + headingLines.length * TITLE_LINE;
  const sentences = reasons(explanation);
  const legend = legendOf(explanation, layout);
  const inner = Math.max(
    layout.width,
    ...headingLines.map((line) => widthOf(line.replace(/[A-Zmw@%]/g, ".."), TITLE_SIZE * 1.2)),
    ...sentences.map((sentence) => widthOf(sentence)),
    legend.reduce((sum, entry) => sum + entryWidth(entry), 0),
    500,
  );
  const mapTop = textTop + sentences.length * LINE + MARGIN;
  const legendTop = mapTop + layout.height + 40;
  const { lastFireTime } = explanation;
  const width = Math.ceil(inner) + 2 * MARGIN;
  const height = Math.ceil(legendTop) + (lastFireTime === null ? 0 : 30) + MARGIN;

  const card = { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: 10 };
  return picture(width, height, [
    tag("title", {}, escaped(heading)),
    tag("desc", {}, escaped(sentences.join(" "))),
    tag("defs", {}, definitions()),
    tag("rect", { ...card, fill: Colour.paper, stroke: "#d1d9e0" }),
    ...headingLines.map((line, index) => text(MARGIN, 42 + index * TITLE_LINE, line, TITLE_FONT)),
    ...sentences.map((sentence, index) => text(MARGIN, textTop + (index + 1) * LINE, sentence)),
    placed(MARGIN, mapTop, svgMap(explanation, layout)),
    placed(MARGIN, legendTop, legendRow(legend)),
    ...(lastFireTime === null ? [] : [placed(MARGIN, legendTop + 30, colourScale(lastFireTime, layout))]),
  ]);
}

/** The map alone, for a page that has the words as text, where they stay legible on a phone. */
export function toMapSvg(explanation: Explanation): string {
  const layout = layoutOf(explanation);
  const [width, height] = [layout.width + 2 * MARGIN, layout.height + 2 * MARGIN];
  return picture(width, height, [
    tag("defs", {}, definitions()),
    tag("rect", { width, height, rx: 10, fill: Colour.paper }),
    placed(MARGIN, MARGIN, svgMap(explanation, layout)),
  ]);
}

function picture(width: number, height: number, parts: string[]): string {
  const frame = { xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}`, role: "img" };
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": TEXT_SIZE, fill: Colour.ink };
  return `${tag("svg", { ...frame, ...font }, `\n${parts.join("\n")}\n`)}\n`;
}

function definitions(): string {
  const stops = HEAT_STOPS.map((colour, at) =>
    tag("stop", { offset: at / (HEAT_STOPS.length - 1), "stop-color": colour }),
  );
  const arrow = { viewBox: "0 0 10 10", refX: 5, refY: 5, markerWidth: 3.4, markerHeight: 3.4, orient: "auto" };
  return [
    tag("linearGradient", { id: "heat" }, stops.join("")),
    tag("marker", { id: "arrow", ...arrow }, tag("path", { d: "M0 0L10 5L0 10z", fill: Colour.route })),
    tag("path", { id: "flame", d: FLAME_PATH, fill: Colour.paper, stroke: Colour.ink, "stroke-width": 1.2 }),
  ].join("\n");
}

function legendOf({ verdict, route, safeCells, lastFireTime }: Explanation, layout: Layout): LegendEntry[] {
  const square = (fill: string) => tag("rect", { x: -8, y: -8, width: 16, height: 16, fill, stroke: Colour.wall });
  const legend: LegendEntry[] = [[disc(0, 0, 7, "", true), "start"]];
  if (layout.hasNumberedSteps && safeCells > 1) legend.push([disc(0, 0, 10, "1"), "the person's time"]);
  else if (route.length > 0)
    legend.push([tag("rect", { x: -9, y: -2, width: 18, height: 4, fill: Colour.route }), "route"]);
  if (verdict === "fire-first") legend.push([exitMark(0, 0, 18), "the exit of the closest call"]);
  if (layout.hasFlames && lastFireTime !== null) legend.push([flame(0, 0, 18), "fire"]);
  return [...legend, [square(Colour.wall), "wall"], [square(Colour.floor), "never burns"]];
}

function legendRow(legend: LegendEntry[]): string[] {
  let x = 9;
  return legend.map((entry) => {
    const group = placed(x, 0, [entry[0], tag("text", { x: 16, y: 5 }, entry[1])]);
    x += entryWidth(entry);
    return group;
  });
}

function colourScale(lastFireTime: number, { hasNumbers }: Layout): string[] {
  const meaning = `when a cell catches fire${hasNumbers ? " (its corner number)" : ""}`;
  const fill = lastFireTime ? "url(#heat)" : `${HEAT_STOPS[0]}`;
  return [
    tag("text", { y: 5 }, seconds(0)),
    tag("rect", { x: 26, y: -7, width: SCALE_WIDTH, height: 14, fill }),
    text(SCALE_WIDTH + 33, 5, `${seconds(lastFireTime)}: ${meaning}`),
  ];
}

const text = (x: number, y: number, content: string, font = {}): string =>
  tag("text", { x, y, ...font }, escaped(content));

const placed = (x: number, y: number, parts: string[]): string =>
  tag("g", { transform: `translate(${x} ${Math.round(y)})` }, parts.join("\n"));

const entryWidth = ([, label]: LegendEntry): number => Math.round(widthOf(label)) + 42;

/** An estimate, since the font is the reader's. Korean, Chinese and Japanese letters are twice as wide. */
function widthOf(text: string, size = TEXT_SIZE): number {
  return (text.replace(/[\u1100-\uffff]/g, "..").length * size) / 2;
}
