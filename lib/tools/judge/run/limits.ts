/** The processor time and memory that a solution may use for one test. */
export interface Limits {
  seconds: number;
  megabytes: number;
}

/** A verdict may differ on another machine if a figure is within this share of its limit, on either side. */
export const NEAR_SHARE = 0.2;
/** The most that a run may write to standard error, or to a file of its own. */
export const MAX_FILE_BYTES = 2 ** 27;

export interface RunLimits extends Limits {
  outputBytes: number;
}
