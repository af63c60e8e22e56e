import { InputError } from "./input-error.ts";

/** A stream of bytes. A chunk may be overwritten as soon as the next one is asked for. */
export type Bytes = AsyncIterable<Uint8Array>;

const SIGNATURE_BYTES = 8;
const AS_TEXT = "Save the test data as plain text.";
const UNPACK = "Unpack it, or pack it as zip or gzip.";
const AS_UTF8 = "Save it as UTF-8.";

/** The first bytes of what gets uploaded by mistake, in hexadecimal. */
const OTHER_KINDS: [RegExp, string, string][] = [
  [/^89504e47/, "a PNG picture", AS_TEXT],
  [/^ffd8ff/, "a JPEG picture", AS_TEXT],
  [/^255044462d/, "a PDF document", AS_TEXT],
  [/^7b5c727466/, "a rich text document (RTF)", AS_TEXT],
  [/^d0cf11e0/, "an office document", AS_TEXT],
  [/^504b(0304|0506)/, "a zip archive or an office document", 'Give a zip a name in ".zip" and use run or check.'],
  [/^(377abcaf|526172211a|fd377a58|28b52ffd|425a683.3141)/, "a compressed archive", UNPACK],
  [/^1f8b/, "a gzip file inside a gzip file", "Compress it only once."],
  [/^7f454c46/, "a program", AS_TEXT],
  [/^(fffe0000|0000feff)/, "UTF-32 text", AS_UTF8],
  [/^((?!00)..00){2}|^(00(?!00)..){2}/, "UTF-16 text without its byte order mark", AS_UTF8],
];

/** Unpacks gzip and turns UTF-16 into UTF-8. Any other text passes as it is. */
export async function* decode(source: Bytes): Bytes {
  yield* bySignature(source, (signature, bytes) =>
    signature.startsWith("1f8b") ? bySignature(gunzip(bytes), asText) : asText(signature, bytes),
  );
}

function asText(signature: string, bytes: Bytes): Bytes {
  const [, kind, fix] = OTHER_KINDS.find(([pattern]) => pattern.test(signature)) ?? [];
  if (kind) throw new InputError("not-text", `this seems to be ${kind}`, { fix });
  if (signature.startsWith("fffe")) return transcode(bytes, "utf-16le");
  if (signature.startsWith("feff")) return transcode(bytes, "utf-16be");
  return bytes;
}

/** Shows `choose` the first bytes, and yields what it makes of the whole stream. */
async function* bySignature(source: Bytes, choose: (signature: string, bytes: Bytes) => Bytes): Bytes {
  const chunks = source[Symbol.asyncIterator]();
  try {
    let head: Uint8Array | undefined;
    while (!head || head.length < SIGNATURE_BYTES) {
      const earlier = head && Buffer.from(head);
      const next = await chunks.next();
      if (next.done) {
        head = earlier;
        break;
      }
      head = earlier ? Buffer.concat([earlier, next.value]) : next.value;
    }
    const first = head ?? new Uint8Array();
    yield* choose(Buffer.from(first.subarray(0, SIGNATURE_BYTES)).toString("hex"), prepend(first, chunks));
  } finally {
    await chunks.return?.();
  }
}

async function* prepend(first: Uint8Array, rest: AsyncIterator<Uint8Array>): Bytes {
  yield first;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}

async function* transcode(source: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of source) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

async function* gunzip(source: Bytes): Bytes {
  yield* (await import("./gunzip.ts")).gunzip(source);
}
