import { createHash } from "node:crypto";
import { collect } from "../../lib/io/streams/bytes.ts";
import { kindOf } from "../../lib/results/names.ts";
import { PreconditionFailed } from "../../lib/store/errors.ts";
import { partialListing } from "../../lib/store/listing.ts";
import { decodeStamp, encodeStamp } from "../../lib/store/stamp.ts";

/** Like an ETag, it covers the content and not the stamp. */
export const versionOf = (content) => createHash("md5").update(content).digest("hex");

/** A bucket in memory. */
export function newMemory(files = {}, { now = () => 0, ignoresConditionOfDelete = false } = {}) {
  const objects = new Map();
  const put = (key, content, stamp) =>
    objects.set(key, { bytes: Buffer.from(content), version: versionOf(content), stamp, modifiedMs: now() });
  const expectVersion = (key, version) => {
    if (objects.get(key)?.version !== version) throw new PreconditionFailed(key);
  };
  for (const [key, content] of Object.entries(files)) put(key, content);

  /** Each call takes effect in `around(call, key, effect)`, which may delay it or fail. */
  function store(around = async (_call, _key, effect) => effect()) {
    const stat = (key) =>
      around("stat", key, () => {
        if (!objects.has(key)) return undefined;
        const { bytes, version, stamp } = objects.get(key);
        async function* read(range) {
          await around("read", key, () => expectVersion(key, version));
          yield bytes.subarray(range?.start, range?.end);
        }
        return { key, version, size: bytes.length, read, stamp: stamp && decodeStamp(stamp) };
      });
    return {
      stat,
      statResult: stat,
      async *list(start) {
        yield* await around("list", start, () => rows().filter(({ key }) => key.startsWith(start)));
      },
      async write(key, body, stamp, replacing) {
        const bytes = await collect(body);
        await around("write", key, () => {
          expectVersion(key, replacing?.version);
          put(key, bytes, encodeStamp(stamp));
        });
      },
      remove: ({ key, version }) =>
        around("remove", key, () => {
          if (!ignoresConditionOfDelete) expectVersion(key, version);
          objects.delete(key);
        }),
    };
  }

  const rows = () =>
    [...objects.keys()]
      .sort()
      .map((key) => ({ key, version: objects.get(key).version, modifiedMs: objects.get(key).modifiedMs }));

  /** As it is now. `stretch` picks a part of the sorted objects. */
  function listing(stretch = (objects) => objects) {
    const [all, part] = [rows(), stretch(rows())];
    const isWhole = part.length === all.length;
    return partialListing(isWhole ? [{ key: "" }, ...all, { key: "\u{10ffff}" }] : part);
  }

  return {
    store,
    put,
    remove: (key) => objects.delete(key),
    text: (key) => objects.get(key)?.bytes.toString(),
    stamp: (key) => objects.get(key)?.stamp && decodeStamp(objects.get(key).stamp),
    listing,
    keys: () => [...objects.keys()].sort(),
  };
}

/** The whole of a store as the command line's TARGET. A listing that fails ends with its error, as in a bucket. */
export function targetOf(store) {
  async function* files() {
    try {
      for await (const row of store.list("")) yield { ...row, folder: "", kind: kindOf(row.key), isNamed: false };
    } catch (error) {
      yield { key: "", folder: "", kind: "folder", isNamed: true, error };
    }
  }
  return { name: "", store, files, address: (key) => key, absolutePath: (key) => `/${key}` };
}
