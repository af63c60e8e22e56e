const MAX_BUSY_MS = 2;
let lastYield = 0;

/** Lets signals, timers and the search thread's answers in, which synchronous work would keep out. */
export async function yieldToEventLoop(): Promise<void> {
  if (Date.now() - lastYield < MAX_BUSY_MS && Date.now() >= lastYield) return;
  await new Promise(setImmediate);
  lastYield = Date.now();
}
