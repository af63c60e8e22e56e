export { FireEscape, type FireEscapeProps } from "./fire-escape.ts";
