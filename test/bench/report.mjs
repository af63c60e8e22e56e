const targets = [];

export const seconds = (value) => value.toFixed(3);
export const times = (value) => `${value.toFixed(2)}×`;
export const megabytes = (value) => `${value.toFixed(0)} MB`;

/** Prints a Markdown table's head, and returns a function that prints a row. */
export function table(title, ...columns) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}

export function target(measure, value, { least, most }, format = times) {
  const isMet = least === undefined ? value <= most : value >= least;
  const bound = least === undefined ? `at most ${format(most)}` : `at least ${format(least)}`;
  targets.push({ cells: [measure, bound, format(value), isMet ? "met" : "MISSED"], isMet });
}

/** Prints the targets, and returns whether all are met. */
export function printTargets() {
  const row = table("Targets", "Measure", "Target", "Measured", "");
  for (const { cells } of targets) row(...cells);
  return targets.every(({ isMet }) => isMet);
}
