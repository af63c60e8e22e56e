// Solutions that answer correctly if they are given enough time, memory and stack. Their steps are counted, not timed,
// so the verdict is the same on every machine.
import { Cell, forEachNeighbour } from "../../../puzzle/building.ts";
import { arrivalTimes, latestTime } from "../../../puzzle/reference-search.ts";
import type { Model, SolvedCase } from "../solved-case.ts";

// One second of C++, at 10 ns for a visit with a queue and 1 ns for a cell of a scan.
const MAX_REVISITS = 1e8;
const MAX_SCANNED_CELLS = 1e9;
// 256 MB, at 8 bytes an entry.
const MAX_QUEUE_LENGTH = 2 ** 25;
// A stack of 8 MB, at 80 bytes a call.
const MAX_DEPTH = 100_000;

/** How long a solution that plays second by second runs: until the person is out, or has nowhere left to go. */
function simulatedSeconds({ answer, personTimes }: SolvedCase): number {
  return answer ?? (latestTime(personTimes) ?? 0) + 1;
}

/** The time limit is for a whole file, so the steps of its cases add up. */
function withBudget(budget: number, stepsOf: (solved: SolvedCase, stepsLeft: number) => number): Model {
  let stepsLeft = budget;
  return (solved) => {
    stepsLeft -= stepsOf(solved, stepsLeft);
    return stepsLeft < 0 ? "TLE" : solved.answer;
  };
}

export const recursingEachSecond: Model = (solved) =>
  solved.building.cells.length > MAX_DEPTH && simulatedSeconds(solved) > MAX_DEPTH ? "RE" : solved.answer;

export function rescanningFire(): Model {
  return withBudget(MAX_SCANNED_CELLS, (solved) => {
    const { fireTimes } = solved;
    const seconds = simulatedSeconds(solved);
    let steps = 0;
    for (let cell = 0; cell < fireTimes.length; cell++) steps += Math.max(seconds - (fireTimes[cell] as number), 0);
    return steps;
  });
}

/**
 * A search from each fire in turn, which enters only the floor whose time it improves. A case that catches this also
 * catches a full search from each fire, which is slower. Only repeated visits count.
 */
export function fireByFire(): Model {
  return withBudget(MAX_REVISITS, ({ building: { width, height, cells }, fires }, stepsLeft) => {
    if (fires.length < 2) return 0;
    // Walls, fires and a border around the grid keep the time 0, which nothing improves. The border saves bounds checks.
    const stride = width + 1;
    const indexOf = (cell: number) => stride + cell + Math.floor(cell / width);
    const unvisited = cells.length;
    const times = new Int32Array((height + 2) * stride);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === Cell.floor) times[indexOf(cell)] = unvisited;
    const queue = new Int32Array(cells.length);
    let [revisits, tail] = [0, 0];
    const improve = (cell: number, time: number): void => {
      if (time >= (times[cell] as number)) return;
      if (times[cell] !== unvisited) revisits++;
      times[cell] = time;
      queue[tail++] = cell;
    };
    for (const fire of fires) {
      queue[0] = indexOf(fire);
      tail = 1;
      for (let head = 0; head < tail; head++) {
        const cell = queue[head] as number;
        const time = (times[cell] as number) + 1;
        improve(cell - stride, time);
        improve(cell + stride, time);
        improve(cell - 1, time);
        improve(cell + 1, time);
      }
      if (revisits > stepsLeft) break;
    }
    return revisits;
  });
}

/**
 * A search that marks a cell only when it leaves the queue adds it once for each shortest path to it. The entries of
 * one second are all in the queue at once. This model only counts them.
 */
export function markingLate(search: "person" | "fire"): Model {
  return (solved) => {
    const { building, answer } = solved;
    const [sources, times] =
      search === "fire" ? [solved.fires, solved.fireTimes] : [[building.person], solved.personTimes];
    const seconds = simulatedSeconds(solved);
    // A path has at most four choices for its first step and three for each later one, so a short search cannot fail.
    if (sources.length * 4 * 3 ** (seconds - 2) <= MAX_QUEUE_LENGTH) return answer;

    const paths = new Int32Array(times.length);
    for (const cell of sources) paths[cell] = 1;
    let [current, queueLength] = [0, 0];
    const addPaths = (from: number, cell: number): void => {
      if (times[from] === current - 1) paths[cell] = (paths[cell] as number) + (paths[from] as number);
    };
    const canEnter = (cell: number, second: number): boolean => {
      if (queueLength > MAX_QUEUE_LENGTH || second >= seconds || times[cell] !== second) return false;
      if (second > current) queueLength = 0;
      current = second;
      forEachNeighbour(building, cell, addPaths);
      queueLength += paths[cell] as number;
      return true;
    };
    arrivalTimes(building, sources, { canEnter });
    return queueLength > MAX_QUEUE_LENGTH ? "MLE" : answer;
  };
}
