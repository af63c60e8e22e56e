import { pMapIterable } from "p-map";

// Results come in order, so this many may wait behind a slow one before work pauses.
const MAX_WAITING = 1000;

/** Works on a stream of any length, a few items at a time, and yields the results in order. */
export function inParallel<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): AsyncIterable<Result> {
  return pMapIterable(items, work, { concurrency, backpressure: Math.max(concurrency, MAX_WAITING) });
}
