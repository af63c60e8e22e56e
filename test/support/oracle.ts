/**
 * The puzzle's rules, played second by second and with no shortcut. `rows` are strings of # . @ *.
 * Returns the least time, or null.
 */
export function simulate(rows) {
  const [width, height] = [rows[0].length, rows.length];
  const cells = rows.join("");
  const where = (symbol) => [...cells].flatMap((cell, at) => (cell === symbol ? [at] : []));
  const around = (at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const inside = [x > 0 && at - 1, x < width - 1 && at + 1, y > 0 && at - width, y < height - 1 && at + width];
    return inside.filter((next) => next !== false);
  };
  /** The cells next to `from` that are not in `taken`, which gains them. */
  const step = (from, taken, isBarred) =>
    from.flatMap(around).filter((at) => cells[at] !== "#" && !isBarred(at) && !taken.has(at) && taken.add(at));

  let [flames, places] = [where("*"), where("@")];
  const [burning, visited] = [new Set(flames), new Set(places)];
  for (let second = 1; places.length > 0; second++) {
    if (places.some((at) => around(at).length < 4)) return second;
    flames = step(flames, burning, () => false);
    places = step(places, visited, (at) => burning.has(at));
  }
  return null;
}

/** Grids as a clean file of the given format. */
export function fileOf(grids, format = "5427") {
  const cases = grids.map((rows) =>
    format === "5427"
      ? `${rows[0].length} ${rows.length}\n${rows.join("\n")}\n`
      : `${rows.length} ${rows[0].length}\n${rows.join("\n").replace("@", "J").replaceAll("*", "F")}\n`,
  );
  return (format === "4179" ? "" : `${grids.length}\n`) + cases.join("");
}

export const answersOf = (grids) => grids.map((rows) => `${simulate(rows) ?? "IMPOSSIBLE"}\n`).join("");
