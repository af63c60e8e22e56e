import { Metrics, MetricUnit } from "@aws-lambda-powertools/metrics";
import type { Bytes } from "../lib/io/streams/bytes.ts";
import type { Outcome, Status } from "../lib/results/outcome.ts";
import type { Entry, Store } from "../lib/store/store.ts";

/** An outcome, and what it took. */
export interface Measured {
  outcome: Outcome;
  bytes: number;
  seconds: number;
}

/** Times `work`, and counts the bytes that it reads of the input. */
export async function measure(
  store: Store,
  input: string,
  work: (store: Store) => Promise<Outcome>,
): Promise<Measured> {
  let bytes = 0;
  async function* counted(source: Bytes): Bytes {
    for await (const chunk of source) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  async function stat(key: string): Promise<Entry | undefined> {
    const entry = await store.stat(key);
    return entry && key === input ? { ...entry, read: (range) => counted(entry.read(range)) } : entry;
  }
  const started = performance.now();
  const outcome = await work({ ...store, stat });
  return { outcome, bytes, seconds: Math.round(performance.now() - started) / 1000 };
}

/**
 * Writes an invocation's metrics to its log, where CloudWatch picks them up. The log is billed by size, so the inputs
 * share records. The environment names the dimension `service`, and can turn all of this off.
 */
export function publishMetrics(inputs: Measured[]): void {
  if (inputs.length === 0) return;
  const metrics = new Metrics({ namespace: "FireEscape" });
  const counts = new Map<Status, number>();
  let [cases, bytes] = [0, 0];
  for (const { outcome, ...took } of inputs) {
    counts.set(outcome.status, (counts.get(outcome.status) ?? 0) + 1);
    cases += outcome.cases ?? 0;
    bytes += took.bytes;
    metrics.addMetric("Seconds", MetricUnit.Seconds, took.seconds);
  }
  metrics.addMetric("Cases", MetricUnit.Count, cases).addMetric("Bytes", MetricUnit.Bytes, bytes);
  metrics.publishStoredMetrics();
  for (const [status, count] of counts) {
    metrics.addDimension("status", status).addMetric("Inputs", MetricUnit.Count, count).publishStoredMetrics();
  }
}
