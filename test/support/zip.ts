// Writes zips byte by byte, because a library refuses to make the odd ones.
import { crc32, deflateRawSync } from "node:zlib";
import yauzl from "yauzl";

export const FLAGS = { encrypted: 1, descriptor: 8, utf8: 0x800 };
const IN_ZIP64 = 0xffffffff;

/** Little-endian numbers. `widths` has a digit for each: its size in bytes. */
function numbers(widths, ...values) {
  const bytes = Buffer.alloc(8 * values.length);
  let end = 0;
  values.forEach((value, index) => {
    bytes.writeUIntLE(value, end, 6);
    end += Number(widths[index]);
  });
  return bytes.subarray(0, end);
}

/**
 * `members` is `{ name: content }`, or a list of `[name, content, options]` whose names may be bytes.
 * Options, for one member or for all: `method` (8 unless given), `flags`, `extra`, `zip64`, a Unix `mode`, a false `size`,
 * and `madeBy` (MS-DOS unless given).
 */
export function zipOf(members, common = {}) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const [path, content, own] of Array.isArray(members) ? members : Object.entries(members)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const { method = 8, flags = 0, extra = Buffer.of(), zip64, mode = 0, size = data.length } = { ...common, ...own };
    const { madeBy = 45 } = { ...common, ...own };
    const packed = method === 8 ? deflateRawSync(data) : data;
    const fields = zip64 ? numbers("22888", 1, 24, size, packed.length, offset) : extra;
    const facts = numbers("444", crc32(data), zip64 ? IN_ZIP64 : packed.length, zip64 ? IN_ZIP64 : size);
    const header = (known) => [
      numbers("22222", 45, flags, method, 0, 33),
      known,
      numbers("22", name.length, fields.length),
    ];
    const descriptor = flags & FLAGS.descriptor ? [numbers("4", 0x08074b50), facts] : [];
    const local = [numbers("4", 0x04034b50), ...header(descriptor[0] ? Buffer.alloc(12) : facts), name, fields];
    const place = numbers("22244", 0, 0, 0, mode * 2 ** 16, zip64 ? IN_ZIP64 : offset);
    directory.push(Buffer.concat([numbers("42", 0x02014b50, madeBy), ...header(facts), place, name, fields]));
    body.push(Buffer.concat([...local, packed, ...descriptor]));
    offset += body.at(-1).length;
  }
  const [count, listing] = [directory.length, Buffer.concat(directory)];
  const end =
    common.zip64 || count >= 0xffff
      ? [
          numbers("4822448888", 0x06064b50, 44, 45, 45, 0, 0, count, count, listing.length, offset),
          numbers("4484", 0x07064b50, 0, offset + listing.length, 1),
          numbers("42222442", 0x06054b50, 0, 0, 0xffff, 0xffff, IN_ZIP64, IN_ZIP64, 0),
        ]
      : [numbers("42222442", 0x06054b50, 0, 0, count, count, listing.length, offset, 0)];
  return Buffer.concat([...body, listing, ...end]);
}

/** The text of each member, by name. */
export async function unzipped(bytes) {
  const zip = await yauzl.fromBufferPromise(bytes, { autoClose: false });
  const members = {};
  for await (const entry of zip.eachEntry()) {
    const content = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
    if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} does not match its checksum`);
    members[entry.fileName] = content.toString();
  }
  return members;
}

/** Info-ZIP's field that gives the UTF-8 form of a name. */
export function unicodePath(raw, name) {
  return Buffer.concat([numbers("2214", 0x7075, 5 + Buffer.byteLength(name), 1, crc32(raw)), Buffer.from(name)]);
}
