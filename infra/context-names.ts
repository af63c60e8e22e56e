// The CDK takes any name with `-c`, so a misspelt option would silently deploy its default.
import { quote } from "../lib/io/text/quoting.ts";

// The CDK's own names hold a colon, apart from these.
const CDK_NAMES = ["cli-telemetry", "acknowledged-issue-numbers"];

/** Throws for a name that nearly spells one of the options, and warns of any other plain name that is not one. */
export function checkContextNames(names: string[], options: readonly string[]): void {
  for (const name of names) {
    if (options.includes(name) || CDK_NAMES.includes(name) || /[:@/]/.test(name)) continue;
    const letters = name.toLowerCase().replace(/[^a-z]/g, "");
    const meant = options.find((option) => isWithin(Math.floor(option.length / 4), letters, option.toLowerCase()));
    if (meant) throw new Error(`${quote(name)} is not an option; did you mean "${meant}"?`);
    console.warn(`warning: ${quote(name)} is not an option, and is ignored. The options are ${options.join(", ")}.`);
  }
}

/** True if so many typing mistakes turn `a` into `b`: a letter that is added, left out, wrong, or swapped with the next. */
function isWithin(mistakes: number, a: string, b: string): boolean {
  if (mistakes < 0 || a === b) return mistakes >= 0;
  if (a[0] === b[0]) return isWithin(mistakes, a.slice(1), b.slice(1));
  const swapped = a.charAt(1) + a.charAt(0) + a.slice(2);
  return [a.slice(1), b.charAt(0) + a, b.charAt(0) + a.slice(1), swapped].some((it) => isWithin(mistakes - 1, it, b));
}
