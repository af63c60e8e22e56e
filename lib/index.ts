export { InputError, type InputErrorCode } from "./puzzle/input-error.ts";
export { solveStream, solveText } from "./puzzle/solve.ts";
