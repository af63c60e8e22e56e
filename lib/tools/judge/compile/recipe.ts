export interface Source {
  /** Without the byte order mark. What is not UTF-8 has become replacement characters. */
  text: string;
  /** As it was saved, except that UTF-16 has become UTF-8. */
  bytes: Buffer;
}

/** What a recipe starts from. Paths are relative to the program's folder. */
export interface Sources {
  solution: Source;
  extension: string;
  helpers: (Source & { path: string })[];
  /** The solution's folder and those above it, where its helpers may lie. */
  folders: string[];
  /** A path for the solution's copy, which has this name unless a helper has it. */
  pathFor(name: string): string;
}

/** How sources become a program. */
export interface Recipe {
  /** The files to write to the program's folder. The first is the solution's copy. */
  files: [path: string, content: string | Buffer][];
  /** The command that compiles in that folder. For an interpreted language it checks the syntax. */
  compile: string[];
  /** The commands to try in turn if `compile` fails. Their errors are not shown. */
  alternatives?: string[][];
  command(folder: string, megabytes: number): string[];
  /** The folders outside its installation from which the program loads libraries. */
  libraries?: string[];
  environment?(folder: string): NodeJS.ProcessEnv;
}
