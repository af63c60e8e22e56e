/** Paths here are relative to the program's folder. */
export interface Source {
  path: string;
  /** Without the byte order mark, and with replacement characters for what is not UTF-8. Empty in an unknown language. */
  text: string;
  /** As it was saved, except that UTF-16 has become UTF-8 for a language's own recipe. */
  bytes: Buffer;
}

/** What a recipe starts from. */
export interface Sources {
  solution: Source;
  helpers: Source[];
  /** The absolute path of the program's folder. */
  folder: string;
  /** The solution's folder and those above it, where its helpers may lie. */
  searchPath: string[];
}

/** How sources become a program. By default each is copied with its own name and bytes, and nothing is compiled. */
export interface Recipe {
  /** What the solution's copy is called, unless a helper has that name. */
  name?: string;
  contentOf?(source: Source): string | Buffer;
  /** What to write beside the copies, by path. */
  otherFiles?: Record<string, string>;
  /** The commands to try in turn until one compiles, or checks the syntax. Only the first one's errors are shown. */
  compile?(copy: string, ...helpers: string[]): string[][];
  command(copy: string, megabytes: number): string[];
  /** The other programs and folders that the command uses, such as its compiler's libraries. */
  needs?: string[];
  environment?: NodeJS.ProcessEnv;
}
