import type { Bytes } from "../../io/streams/bytes.ts";
import { type Building, Cell } from "../building.ts";
import type { Format } from "../formats.ts";
import type { Kernel, PackedBuilding } from "../solve/kernel.ts";
import { readCases } from "./read-cases.ts";

export type Case = Building & { readonly format: Format };

// Bounds how many small buildings are held at once.
const SLICE_BYTES = 2 ** 16;

/** Yields the cases of a file in order. It refuses what `solveStream` refuses, with the same errors. */
export async function* readBuildings(source: Bytes): AsyncGenerator<Case, void> {
  const ready: Case[] = [];
  const sink = { building: (kernel: Kernel, format: Format) => ready.push(unpack(kernel.building, format)) };
  for await (const _ of readCases(sliced(source), sink)) yield* ready.splice(0);
}

async function* sliced(source: Bytes): Bytes {
  for await (const chunk of source) {
    for (let from = 0; from < chunk.length; from += SLICE_BYTES) yield chunk.subarray(from, from + SLICE_BYTES);
  }
}

function unpack({ width, height, personX, personY, planes }: PackedBuilding, format: Format): Case {
  const cells = new Uint8Array(width * height);
  const rowBytes = Math.ceil(width / 8);
  const firePlane = planes.length / 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = y * rowBytes + (x >> 3);
      const floor = ((planes[at] as number) >> (x & 7)) & 1;
      const fire = ((planes[at + firePlane] as number) >> (x & 7)) & 1;
      cells[y * width + x] = floor * Cell.floor + fire * Cell.fire;
    }
  }
  return { format, width, height, cells, person: personY * width + personX };
}
