import { InputError, solveStream } from "../../lib/index.ts";

export async function answersTo(source) {
  let text = "";
  for await (const chunk of solveStream(source)) text += chunk;
  return text;
}

/** The answers, or the InputError. Any other exception is passed on. */
export const verdictOn = (source) =>
  answersTo(source).catch((error) => (error instanceof InputError ? error : Promise.reject(error)));
