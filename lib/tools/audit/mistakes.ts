// A new mistake needs a model in models/, an entry here, and its smallest case in catching-cases.ts.
import * as exits from "./models/exits.ts";
import * as fire from "./models/fire.ts";
import * as resources from "./models/resources.ts";
import type { Model } from "./solved-case.ts";

interface Mistake {
  readonly id: string;
  readonly description: string;
  /** Starts a model of the wrong solution, which is then given the cases of one file in order. */
  start(): Model;
  /** It keeps state between cases, so a file of one case cannot catch it. */
  readonly needsSeveralCases?: boolean;
}

function stateless<Id extends string>(id: Id, description: string, model: Model) {
  return { id, description, start: () => model };
}

// The report lists the mistakes in this order.
const catalogue = [
  stateless("first-fire-only", "spreads only the first fire", fire.oneFire(0)),
  stateless("last-fire-only", "spreads only the last fire", fire.oneFire(-1)),
  stateless("unreached-burns", "takes a cell that the fire never reaches for burning", fire.unreachedBurns),
  stateless("no-fire", "leaves all the fire's times at 0 when there is no fire", fire.noFireBurns),
  stateless("tie-allowed", "enters a cell in the second that it catches fire", fire.withLead(0)),
  stateless("too-cautious", "needs a second to spare before the fire", fire.withLead(2)),
  stateless("edge-start", "misses that the person starts on the edge", exits.notFromStart),
  stateless("fire-through-walls", "lets the fire pass through walls", fire.throughWalls),
  stateless("diagonal-fire", "spreads the fire to eight neighbours", fire.diagonally),
  {
    id: "stale-state",
    description: "keeps the fire's times from the previous case",
    start: fire.keepingFireTimes,
    needsSeveralCases: true,
  },
  stateless("first-exit", "takes the first exit in reading order, not the nearest", exits.firstInReadingOrder),
  ...exits.SIDES.map((side) =>
    stateless(`no-${side}-exit`, `never leaves by the ${side} side`, exits.withoutSide(side)),
  ),
  stateless("short-counter", "counts in 16 bits, so times past 65,535 wrap round", fire.countingIn16Bits),
  stateless(
    "adjacent-fires",
    "takes the time 0 for unvisited, so a fire next to a fire starts late",
    fire.zeroAsUnvisited({ entersFire: false }),
  ),
  stateless(
    "walks-into-fire",
    "takes the time 0 for unvisited, so the person can step into a fire",
    fire.zeroAsUnvisited({ entersFire: true }),
  ),
  stateless("fireproof-top", "never spreads the fire to the first row", fire.fireAvoids("top")),
  stateless("fireproof-left", "never spreads the fire to the first column", fire.fireAvoids("left")),
  ...exits.SIDES.map((side) =>
    stateless(`unchecked-${side}`, `ignores the fire at the exits on the ${side} side`, exits.ignoringFireAt(side)),
  ),
  stateless("unchecked-start", "does not check the first step against the spreading fire", fire.firstStepUnchecked),
  stateless("swapped-edges", "swaps the width and the height when it scans the edge for exits", exits.swappedEdgeLoops),
  stateless("no-fire-crash", "crashes when there is no fire", fire.noFireCrashes),
  stateless("capped-answer", "never answers more than 2,001, as if routes did not wind", exits.withBestTimeFrom(2001)),
  stateless("small-infinity", "takes 100,000 for infinity, so it misses longer escapes", exits.withInfinity(100_000)),
  stateless(
    "deep-recursion",
    "recurses for each step, and overflows the stack in a long corridor",
    resources.recursingEachSecond,
  ),
  {
    id: "fire-by-fire",
    description: "searches from each fire separately, and runs out of time",
    start: resources.fireByFire,
  },
  {
    id: "rescans-fire",
    description: "spreads from every burning cell in every second, and runs out of time",
    start: resources.rescanningFire,
  },
  ...(["person", "fire"] as const).map((search) =>
    stateless(
      `late-mark-${search}`,
      `marks the ${search}'s cells only when they leave the queue, and runs out of memory`,
      resources.markingLate(search),
    ),
  ),
] as const satisfies Mistake[];

export type MistakeId = (typeof catalogue)[number]["id"];
export type KnownMistake = Mistake & { readonly id: MistakeId };

export const MISTAKES: readonly KnownMistake[] = catalogue;
