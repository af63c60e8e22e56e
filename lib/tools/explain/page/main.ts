import { grouped } from "../../../io/text/numbers.ts";
import { latestTime } from "../../../puzzle/reference-search.ts";
import { MIN_NUMBERED_CELL } from "../palette.ts";
import { seconds } from "../summary.ts";
import { describeCell, describePerson } from "./captions.ts";
import { byId } from "./elements.ts";
import { listenToGestures } from "./gestures.ts";
import { minNumberedCell, paint } from "./painter.ts";
import { Player } from "./player.ts";
import { building, explanation, personAt, view } from "./scene.ts";
import type { Point } from "./viewport.ts";

const SPEEDS = [1, 2, 5, 20, 100, 500, 2000, 10_000, 50_000, 1_000_000];
/** In real seconds. The speed starts as the lowest that shows the outcome within it. */
const MAX_PLAY_SECONDS = 20;
/** The eye can follow the person from cell to cell at this speed. */
const CLOSE_UP_SPEED = 5;
/** In pixels. A cell of this size has room for its time above the person. */
const CLOSE_UP_CELL = 60;

const canvas = byId<HTMLCanvasElement>("map");
const slider = byId<HTMLInputElement>("second");
const speedMenu = byId<HTMLSelectElement>("speed");
const [playButton, status, tip] = [byId("play"), byId("status"), byId("tip")];

const { answer, lastFireTime, walkTimes } = explanation;
// With neither an escape nor a spreading fire, play until the person could have reached every cell.
const end = Math.max(
  answer ?? 1,
  lastFireTime ?? 0,
  answer === null && !lastFireTime ? (latestTime(walkTimes) ?? 0) : 0,
);
// Read the speed from the menu each time, since a browser may restore the menu's value without an event.
const player = new Player(end, () => Number(speedMenu.value), show);
const syncGestures = listenToGestures(canvas, view, showMoved);
let shownSecond = 0;
let pointer: Point = [0, 0];
let isSpeedChosen = false;

function show(): void {
  const { second, isPlaying } = player;
  // Follow the person only while in view: a user who has moved the view away is watching something else.
  if (second !== shownSecond && view.shows(personAt(shownSecond).position)) view.follow(personAt(second).position);
  shownSecond = second;
  slider.valueAsNumber = second;
  playButton.textContent = isPlaying ? "Pause" : "Play";
  // A screen reader could not keep up during playback.
  status.ariaLive = isPlaying ? "off" : "polite";
  status.textContent = `${seconds(second)} of ${seconds(end)}. ${describePerson(second)}`;
  paint(second);
  // The view may have moved another cell under the pointer.
  if (!tip.hidden) showTip();
}

function showMoved(): void {
  tip.hidden = true;
  adjustSpeed();
  show();
}

/** Until the user chooses a speed, it suits the view. */
function adjustSpeed(): void {
  const isCloseUp = !view.isWhole && view.cell >= MIN_NUMBERED_CELL;
  if (!isSpeedChosen) speedMenu.value = String(isCloseUp ? Math.min(distantSpeed, CLOSE_UP_SPEED) : distantSpeed);
}

/** Zooms or resizes the view without losing a person who is in it. */
function changeView(change: () => void): void {
  const person = personAt(player.second).position;
  const isFollowing = view.shows(person);
  change();
  if (isFollowing) view.follow(person);
  syncGestures();
  showMoved();
}

function zoomTo(cell: number): void {
  changeView(() => view.zoom(cell, [view.x.length / 2, view.y.length / 2], [0, 0]));
}

function goToPerson(): void {
  zoomTo(Math.max(view.cell, minNumberedCell, CLOSE_UP_CELL));
  view.follow(personAt(player.second).position, 0);
  show();
}

function showTip(): void {
  const [offsetX, offsetY] = pointer;
  const [row, column] = [view.y.cellAt(offsetY), view.x.cellAt(offsetX)];
  tip.hidden = row < 0 || row >= building.height || column < 0 || column >= building.width;
  if (tip.hidden) return;
  tip.textContent = describeCell(row * building.width + column);
  const beside = (at: number, size: number, room: number) =>
    `${Math.max(at + 14 + size > room ? at - 14 - size : at + 14, 0)}px`;
  tip.style.left = beside(offsetX, tip.offsetWidth, view.x.length);
  tip.style.top = beside(offsetY, tip.offsetHeight, view.y.length);
}

/** Each is the id of a button, or null, then its keys and what it does. */
const CONTROLS: [string | null, string[], (step: number) => void][] = [
  ["play", [" "], () => player.toggle()],
  ["back", ["ArrowLeft"], (step) => player.seek(player.second - step)],
  ["forward", ["ArrowRight"], (step) => player.seek(player.second + step)],
  [null, ["Home"], () => player.seek(0)],
  [null, ["End"], () => player.seek(end)],
  ["zoom-in", ["+", "="], () => zoomTo(view.cell * 2)],
  ["zoom-out", ["-"], () => zoomTo(view.cell / 2)],
  ["whole", ["0"], () => zoomTo(0)],
  ["person", ["p", "P"], goToPerson],
];

for (const [id, , act] of CONTROLS) if (id) byId(id).addEventListener("click", () => act(1));

// These keys mean the same wherever the focus is. Enter still presses a button, and up and down still work the menu.
for (const type of ["keydown", "keyup"] as const) {
  document.addEventListener(type, (event) => {
    const [, , act] = CONTROLS.find(([, keys]) => keys.includes(event.key)) ?? [];
    if (!act || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (type === "keydown") act(event.shiftKey ? 10 : 1);
  });
}

slider.max = String(end);
slider.addEventListener("input", () => player.seek(slider.valueAsNumber));

const speeds = SPEEDS.filter((speed) => speed <= Math.max(end, CLOSE_UP_SPEED));
const showsOutcome = (speed: number) => speed > 1 && (answer ?? end) / speed <= MAX_PLAY_SECONDS;
const distantSpeed = speeds.find(showsOutcome) ?? Math.max(...speeds);
for (const speed of speeds) speedMenu.add(new Option(`${grouped(speed)}×`, String(speed)));
speedMenu.addEventListener("change", () => {
  isSpeedChosen = true;
});

for (const type of ["pointerdown", "pointermove"] as const) {
  canvas.addEventListener(type, ({ offsetX, offsetY }) => {
    pointer = [offsetX, offsetY];
    showTip();
  });
}
canvas.addEventListener("mouseleave", () => {
  tip.hidden = true;
});

new ResizeObserver(() => changeView(() => view.resize(canvas.clientWidth, canvas.clientHeight))).observe(canvas);
