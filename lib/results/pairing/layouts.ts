// Where judges keep the answers to an input. Every path here starts with a slash or an address.
import { baseName, folded } from "../../store/keys.ts";
import { isArchive } from "../names.ts";

/** The path of the answers leads to that of their input, with one of `inputs` in place of what `answers` matches. */
interface Rule {
  answers: RegExp;
  inputs: string[];
  /** A further condition for a match. */
  accepts?(match: RegExpExecArray): boolean;
}

// in/1.txt and out/1.txt
const FOLDER: Rule = {
  answers: /(?<=\/)(output|answer|expected|out|ans)s?(?=\/)/gi,
  inputs: ["in", "ins", "input", "inputs"],
};
// in1.txt and ans1.txt. But way-out.in is an input, and not the answers to way-in.in.
const WORD: Rule = {
  answers: /(expected([-_]?output)?|output|answer|out|ans)(?=[^/]*$)/gi,
  inputs: ["in", "input"],
  accepts: (match) => isWord(match) && !hasInputSuffix(match.input),
};
const SUFFIXES: Rule[] = [
  // 1.in and 1.ans
  { answers: /\.(out|ans|output|sol)$/gi, inputs: [".in", ".inp", ".input"] },
  // 1.dat and 1.ans. Also a.txt and a.txt.out, as `run` names them.
  { answers: /\.(out|ans)$/gi, inputs: [".dat", ""] },
  // fire.in.1 and fire.out.1, also without the last dot
  { answers: /\.(out|ans)(?=\.?\d\w*$)/gi, inputs: [".in"] },
  // 01 and 01.a, or test01 and test01.a
  { answers: /\.a$(?<=\/[^/.]*\d\.a)/gi, inputs: [""] },
];
const ZIP: Rule = { answers: /\.out(?=\.zip$)/gi, inputs: [""] };
/** At most one rule of each step applies. Steps combine, as in `input/input00.txt` and `output/output00.txt`. */
const STEPS = [[FOLDER], [WORD], SUFFIXES];

/** Answers that fit several inputs go to the closest. Each difference outweighs all those below it. */
const DISTANCE = { lastResort: 32, rule: 8, letterCase: 4, wordLength: 4, normalisation: 2, noResult: 1 };

// Bounds the work for a name such as out_out_out….txt.
const MAX_MATCHES = 4;

// With the accents of decomposed letters.
const LATIN = /\p{Script=Latin}|[\u0300-\u036f]/u;

const withoutGz = (path: string): string => path.replace(/\.gz$/i, "");
const isLong = (word: string): boolean => /put|answer|expected/i.test(word);

/** `1.inp`, `fire.in.1` */
export const hasInputSuffix = (path: string): boolean => /\.(in|inp|input|in\.?\d\w*)(\.gz)?$/i.test(path);
export const hasAnswersSuffix = (path: string): boolean => fits(path, SUFFIXES);
/** `output.txt`, `ans1` */
export const hasAnswersWord = (path: string): boolean => fits(path, [WORD]);

/** `way-out.txt` may be the answers to `way-in.txt`, or a building of its own. Only its content can tell. */
export function isAmbiguous(path: string): boolean {
  return /\.txt(\.gz)?$/i.test(path) && /[a-z][-_ ]?out(?!put)|out[-_ ][a-z]/i.test(baseName(path));
}

/** Keeps `input.cpp` and `output.cpp` from being taken for a test. */
export const mayHoldData = (path: string): boolean => /^[^.]*$|\.(txt|dat|\d+)$/i.test(withoutGz(baseName(path)));

/** The folders such as `in/` that `path` passes through, outermost first. */
export function inputFoldersOf(path: string): string[] {
  const pattern = /(?<=^|\/)(input|in)s?\//gi;
  // `matchAll` is slow, and most paths have none.
  if (!path.match(pattern)) return [];
  return [...path.matchAll(pattern)].map(({ 0: name, index }) => path.slice(0, index) + name);
}

export const isInputFolder = (folder: string): boolean => inputFoldersOf(folder).includes(folder);
export const isAnswersFolder = (folder: string): boolean => fits(`/${baseName(folder.slice(0, -1))}/`, [FOLDER]);
export const isPairedFolder = (folder: string): boolean => isInputFolder(folder) || isAnswersFolder(folder);

function fits(path: string, rules: Rule[]): boolean {
  return rules.some((rule) => matchesOf(rule, withoutGz(path)).length > 0);
}

function matchesOf({ answers, accepts }: Rule, path: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  // `matchAll` would copy the pattern each time, which slows the pairing of a large set.
  answers.lastIndex = answers === FOLDER.answers ? 0 : path.lastIndexOf("/") + 1;
  for (let match = answers.exec(path); match; match = answers.exec(path)) {
    if (!accepts || accepts(match)) matches.push(match);
  }
  return matches.length > MAX_MATCHES ? matches.slice(-MAX_MATCHES) : matches;
}

/** The `out` of `layout.txt` is no word, but that of `testOut.txt` is, and so is any `output`. */
function isWord({ 0: text, index, input }: RegExpExecArray): boolean {
  const [before, after] = [input[index - 1] ?? "", input[index + text.length] ?? ""];
  const startsWord = !LATIN.test(before) || (/[a-z]/.test(before) && /^[A-Z][a-z]/.test(text));
  const endsWord = !LATIN.test(after) || (/[A-Z]/.test(after) && /[a-z]$/.test(text));
  return isLong(text) || (startsWord && endsWord);
}

/** The paths that an input of these answers may have. */
export function inputPathsOf(answers: string): { path: string; distance: number }[] {
  const paths = [{ path: withoutGz(answers), distance: 0 }];
  for (const rules of isArchive(answers) ? [[ZIP]] : STEPS) {
    for (const { path, distance } of [...paths]) {
      for (const rule of rules) {
        for (const { 0: part, index } of matchesOf(rule, path)) {
          for (const input of rule.inputs) {
            // So `output` goes with `input` rather than with `in`.
            const step = DISTANCE.rule + (isLong(part) === isLong(input) ? 0 : DISTANCE.wordLength);
            paths.push({
              path: path.slice(0, index) + input + path.slice(index + part.length),
              distance: distance + step,
            });
          }
        }
      }
    }
  }
  return paths.slice(1);
}

/** How an input's own name counts: `run` writes a result for it, it is an input all the same, or only with answers. */
export type Claim = "result" | "input" | "last-resort";

/** The answers of each input that has some, in any letter case and Unicode normalisation. */
export function pairUp<File extends { path: string }>(
  files: File[],
  claimOf: (file: File) => Claim | undefined,
): Map<File, File[]> {
  const inputsAt = new Map<string, File[]>();
  for (const file of files) if (claimOf(file)) append(inputsAt, folded(withoutGz(file.path)), file);

  function closestInputs(answers: File): File[] {
    let [closest, least] = [[] as File[], Number.POSITIVE_INFINITY];
    for (const { path, distance: ofRules } of inputPathsOf(answers.path)) {
      for (const input of inputsAt.get(folded(path)) ?? []) {
        const ofClaim = { result: 0, input: DISTANCE.noResult, "last-resort": DISTANCE.lastResort }[
          claimOf(input) as Claim
        ];
        const distance = ofRules + ofClaim + spellingDistance(path, withoutGz(input.path));
        if (distance > least || isArchive(input.path) !== isArchive(answers.path)) continue;
        if (distance < least) [closest, least] = [[], distance];
        if (!closest.includes(input)) closest.push(input);
      }
    }
    return closest;
  }

  const pairs = new Map<File, File[]>();
  for (const file of files) for (const input of closestInputs(file)) append(pairs, input, file);
  // A file that has answers of its own is an input, unless its content decides that.
  for (const [input, files] of pairs) {
    const answers = files.filter((file) => !pairs.has(file) || isAmbiguous(file.path));
    if (answers.length < files.length) pairs.set(input, answers);
  }
  return pairs;
}

/** For paths that are equal when folded. The letter case of the words that the rules have put in does not count. */
function spellingDistance(guessed: string, actual: string): number {
  if (guessed === actual) return 0;
  const [a, b] = [guessed, actual].map((path) => path.replace(/in(puts?|p|s)?|dat/gi, "")) as [string, string];
  const ofCase = a.normalize() === b.normalize() ? 0 : DISTANCE.letterCase;
  return ofCase + (a.toLowerCase() === b.toLowerCase() ? 0 : DISTANCE.normalisation);
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  // A new list each time: one that grows by `push` reserves room for 16 more, and there may be millions.
  lists.set(key, lists.get(key)?.concat([value]) ?? [value]);
}
