export const MOST_CELLS = 25_000_000;
export const MOST_TITLE_LINES = 20;
/** For a title line, a number line and a run of white space. */
export const MOST_TEXT_BYTES = 2 ** 20;
