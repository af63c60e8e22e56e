import { NEVER } from "../../puzzle/reference-search.ts";
import type { Explanation } from "./explanation.ts";
import { escaped, pageHead, tag } from "./markup.ts";
import { pack } from "./packed-building.ts";
import { script, style } from "./page.generated.ts";
import { Colour, FLAME_PATH, HEAT_STOPS } from "./palette.ts";
import { headline, reasons, seconds } from "./summary.ts";
import { exitMark } from "./svg-map.ts";

export function toHtml(title: string, explanation: Explanation): string {
  const heading = headline(title, explanation);
  return `${pageHead(heading, style, { hasScript: true })}
<header>
<h1>${escaped(heading)}</h1>
<p>${escaped(reasons(explanation).join(" "))}</p>
<noscript>Playing the fire needs JavaScript.</noscript>
</header>
<main>
<canvas id="map" role="img" aria-label="The building, the fire and the route"></canvas>
<div id="tip" role="tooltip" hidden></div>
</main>
<footer>
<div class="controls">
<button id="play" type="button">Play</button>
<button id="back" type="button" aria-label="One second back">−1 s</button>
<button id="forward" type="button" aria-label="One second on">+1 s</button>
<select id="speed" aria-label="Speed" autocomplete="off"></select>
<input id="second" type="range" min="0" value="0" aria-label="Second" autocomplete="off">
<span>
<button id="zoom-out" type="button" aria-label="Zoom out">−</button>
<button id="zoom-in" type="button" aria-label="Zoom in">+</button>
<button id="whole" type="button" aria-label="Show the whole building">Whole</button>
<button id="person" type="button" aria-label="Go to the person">Person</button>
</span>
</div>
<output id="status" for="second"></output>
<ul>${legend(explanation)}</ul>
<p><kbd>Space</kbd> play or pause · <kbd>←</kbd> <kbd>→</kbd> one second, ten with <kbd>Shift</kbd> ·
<kbd>Home</kbd> <kbd>End</kbd> · <kbd>+</kbd> <kbd>−</kbd> <kbd>0</kbd> or the wheel to zoom ·
<kbd>P</kbd> the person · drag to move ·
point at a cell for its times</p>
</footer>
<script id="building" type="application/json">${JSON.stringify(pack(explanation.building))}</script>
<script>${script}</script>
</html>
`;
}

function legend({ lastFireTime, verdict, fireTimes, building }: Explanation): string {
  const swatch = (background: string, kind = "cell") => `<i class="${kind}" style="background:${background}"></i>`;
  const icon = (shapes: string) => tag("svg", { viewBox: "-12 -12 24 24" }, shapes);
  const disc = tag("circle", { r: 11, fill: Colour.ink, stroke: Colour.paper });
  const cross = tag("path", { d: "M-4-4l8 8m0-8l-8 8", stroke: Colour.paper, "stroke-width": 2 });
  const scale = swatch(`linear-gradient(90deg,${HEAT_STOPS})`, "scale");
  const canBeCaught = verdict !== "escape" && fireTimes[building.person] !== NEVER;
  const hasExit = verdict === "escape" || verdict === "fire-first";
  const routeName = verdict === "escape" ? "route" : hasExit ? "closest call" : "way to the cell that burns last";
  const entries = [
    `${swatch(Colour.route, "person")}person`,
    canBeCaught && `${icon(disc + cross)}caught by the fire`,
    (hasExit || canBeCaught) && `${swatch(Colour.route, "line")}${routeName}`,
    hasExit && `${icon(exitMark(0, 0, 20))}its exit`,
    `${swatch(Colour.reach)}where the person could be`,
    `${swatch(Colour.floor)}floor`,
    `${swatch(Colour.wall)}wall`,
    lastFireTime !== null && `${icon(tag("path", { d: FLAME_PATH, fill: Colour.fire }))}fire at the start`,
    lastFireTime !== null && `catches fire at ${seconds(0)}${scale}${seconds(lastFireTime)} (the corner number)`,
  ];
  return entries.map((entry) => (entry ? `<li>${entry}</li>` : "")).join("");
}
