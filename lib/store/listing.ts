/** What a listing showed around a key, which may be minutes ago. */
export interface Listing {
  /** Undefined also for a key that was listed without a version. */
  versionOf(key: string): string | undefined;
  /** True only if the key would have been listed, had it existed. It must lie in a folder that was listed. */
  lacks(key: string): boolean;
}

/** What a key is sorted by. */
type Order = (key: string) => Buffer;

const ORDERS: Order[] = [
  // S3 sorts by UTF-8 bytes, which is not the order of JavaScript's strings.
  (key) => Buffer.from(key),
  // SeaweedFS walks folders, so that a/1.in comes before a.in.
  (key) => Buffer.from(key.replaceAll("/", "\0")),
];

/** `objects` are a stretch of a bucket's listing, with no key left out. */
export function partialListing(objects: { key: string; version?: string | undefined }[]): Listing {
  const versions = new Map(objects.map(({ key, version }) => [key, version]));
  // The stretch's ends, in each order that it may have been listed in.
  const spans = ORDERS.flatMap((order) => {
    const keys = objects.map(({ key }) => order(key));
    const [first, last] = [keys[0], keys.at(-1)];
    const isSorted = keys.every((key, index) => key.compare(keys[index - 1] ?? key) >= 0);
    return first && last && isSorted ? [{ order, first, last }] : [];
  });
  const isSpanned = (key: string): boolean =>
    spans.every(({ order, first, last }) => order(key).compare(first) >= 0 && order(key).compare(last) <= 0);
  return {
    versionOf: (key) => versions.get(key),
    lacks: (key) => !versions.has(key) && spans.length > 0 && isSpanned(key),
  };
}
