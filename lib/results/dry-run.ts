import { drain } from "../io/streams/bytes.ts";
import type { Store, StoredResult } from "../store/store.ts";

/** A view of `store` in which results seem to be written and removed, while nothing changes. */
export function dryRunStore(store: Store): Store {
  const changes = new Map<string, StoredResult | undefined>();
  return {
    ...store,
    stat: async (key, options) => (changes.has(key) ? changes.get(key) : store.stat(key, options)),
    statResult: async (key) => (changes.has(key) ? changes.get(key) : store.statResult(key)),
    async write(key, body, stamp) {
      await drain(body);
      // The answers are not kept. Their stream solves the input again if they are compared with N.ans.
      changes.set(key, { key, stamp, version: "", size: 0, read: () => body });
    },
    async remove({ key }) {
      changes.set(key, undefined);
    },
  };
}
