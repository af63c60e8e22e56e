import { Semaphore } from "async-mutex";

const MAX_INPUTS = 16;
// About a tenth of a second of a Lambda function's network.
const MAX_BYTES = 8 * 2 ** 20;

/** Runs `read`, which reads that many bytes, once it is its turn. */
export type ReadLimiter = <Result>(bytes: number, read: (isAlone: boolean) => Promise<Result>) => Promise<Result>;

export const noReadLimit: ReadLimiter = (_bytes, read) => read(true);

/**
 * Lets small inputs be read side by side, and large ones alone, in the order in which they ask. Large ones gain nothing
 * by sharing the network, and a deadline would stop them all half done.
 */
export function newReadLimiter(): ReadLimiter {
  const shares = new Semaphore(MAX_INPUTS);
  return (bytes, read) => {
    const needed = Math.min(Math.max(Math.ceil((MAX_INPUTS * bytes) / MAX_BYTES), 1), MAX_INPUTS);
    return shares.runExclusive(() => read(needed === MAX_INPUTS), needed);
  };
}
