import { expect, test, vi } from "vitest";
import { LineBuffer } from "../../lib/cli/line-buffer.ts";
import { printIfRead } from "../../lib/cli/terminal.ts";

vi.mock("../../lib/cli/terminal.ts");

test("writes whole lines, in blocks that a shared pipe cannot tear", async () => {
  const lines = Array.from({ length: 500 }, (_, index) => `${index} ${"→".repeat(index % 40)}`);
  const buffer = new LineBuffer();
  for (const line of lines) await buffer.add(line);
  await buffer.flush();

  const blocks = printIfRead.mock.calls.map(([block]) => block);
  expect(blocks.join("")).toBe(`${lines.join("\n")}\n`);
  expect(blocks.length).toBeLessThan(lines.length / 4);
  expect(blocks.filter((block) => Buffer.byteLength(block) > 4096 || !block.endsWith("\n"))).toEqual([]);
});
