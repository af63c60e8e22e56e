// Where judges keep the answers to an input.
import { answerNames, baseName } from "../pipeline/names.ts";

/** Polygon's tests are plain numbers. Only `01.a` beside `01` shows that it is one. */
export function polygonAnswers(path: string): string | undefined {
  return /^\d+$/.test(baseName(path)) ? `${path}.a` : undefined;
}

/** Every name under which answers to the input at `path` may have come. */
export function answerPlaces(path: string): string[] {
  const polygon = polygonAnswers(path);
  return [...(polygon ? [polygon] : []), ...answerNames(path), ...hackerRankAnswers(path)];
}

function hackerRankAnswers(path: string): string[] {
  const [, folder = "", number] = /^(.*\/)?input(\d+\.txt)$/is.exec(path) ?? [];
  if (!number) return [];
  const sibling = folder.replace(/(^|\/)input\/$/i, "$1output/");
  return [...new Set([folder, sibling])].map((place) => `${place}output${number}`);
}
