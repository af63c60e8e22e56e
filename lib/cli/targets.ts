import { existsSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import { isInput, isLeftOutOfPackage, kindOf, leftOutFolder, leftOutNotice } from "../results/names.ts";
import { isPairedFolder } from "../results/pairing/layouts.ts";
import { diskStore } from "../store/disk/disk-store.ts";
import { spelledAsOnDisk, statsOf } from "../store/disk/entry.ts";
import { danglingLink, realFolder } from "../store/disk/walk.ts";
import { AccessDenied, type StoreError } from "../store/errors.ts";
import {
  asFolder,
  baseName,
  fileBehindPlaceholder,
  folderOf,
  foldersOnPath,
  otherSpellings,
  reaches,
} from "../store/keys.ts";
import type { Listed, ListOptions, Store } from "../store/store.ts";
import type { Found, Target } from "../testset/target.ts";
import { UsageError } from "./exit.ts";
import { localPath } from "./input-file.ts";
import { printOnce } from "./terminal.ts";

interface TargetOptions {
  signal?: AbortSignal | undefined;
  include?: string[] | undefined;
  /** Remove the temporary files of killed runs. */
  tidy?: boolean;
  /** A prefix without objects is no mistake, since the command waits for them. */
  mayBeEmpty?: boolean | undefined;
}

/** What the targets of one command share. */
interface Context extends TargetOptions {
  isIncluded(path: string): boolean;
  /** The real path of every argument, and whether it is a target of its own or part of another. */
  named: Map<string, "own" | "covered">;
}

export function s3Address(argument: string): { bucket: string; prefix: string } | undefined {
  if (!argument.startsWith("s3://")) return undefined;
  const [, bucket, prefix = ""] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/s.exec(argument) ?? [];
  if (!bucket) throw new UsageError(`${argument}: expected s3://bucket or s3://bucket/prefix`);
  return { bucket, prefix };
}

export function asKey(path: string): string {
  return path.replaceAll(sep, "/");
}

/** What the keys in a local folder start with. */
export function folderKey(path: string): string {
  return asFolder(asKey(path)).replace(/^\.\/$/, "");
}

/** How many inputs to have in work at once. */
export function concurrencyIn(targets: Target[]): number {
  return Math.max(...targets.map(({ store }) => store.concurrency));
}

/** For `--include`. As in .gitignore, a glob without a slash applies to the base name in any folder. */
async function includeMatcher(globs: string[] | undefined): Promise<(path: string) => boolean> {
  if (!globs) return () => false;
  if (globs.includes("")) throw new UsageError("--include needs a glob, such as '*.dat'");
  const { default: picomatch } = await import("picomatch");
  const anywhere = globs.map((glob) => (glob.includes("/") ? glob : `**/${glob}`).normalize());
  const matches = picomatch(anywhere, { nocase: true });
  return (path) => matches(path.normalize());
}

/** Checks every argument before any work starts. One that another covers is left out, so each input comes once. */
export async function targetsOf(args: string[], options: TargetOptions = {}): Promise<Target[]> {
  const folders = diskStore(options);
  const context: Context = { ...options, isIncluded: await includeMatcher(options.include), named: new Map() };
  const byRealPath = new Map<string, Target>();
  for (const name of args) {
    const address = s3Address(name);
    const [realPath, target] = address
      ? [name, await bucketTarget(name, address, context)]
      : localTarget(name, folders, context);
    if (!byRealPath.has(realPath)) byRealPath.set(realPath, target);
  }
  const targets: Target[] = [];
  for (const [realPath, target] of byRealPath) {
    const isCovered = foldersAbove(realPath).some((folder) =>
      // In a bucket, a folder can be named with or without its slash.
      [folder, folder.slice(0, -1)].some((other) => other !== realPath && byRealPath.has(other)),
    );
    const isOwn = !isCovered || (await isOnlyInputByNaming(realPath, target));
    context.named.set(realPath, isOwn ? "own" : "covered");
    if (isOwn) targets.push(target);
  }
  return targets;
}

/** The folders whose walk comes to `realPath`. */
function foldersAbove(realPath: string): string[] {
  return foldersOnPath(realPath).filter(
    (folder) => reaches(folder, realPath) && !isLeftOutOfPackage(`${realPath.slice(folder.length)}/`, folder),
  );
}

async function isOnlyInputByNaming(realPath: string, { name, store }: Target): Promise<boolean> {
  if (realPath.endsWith("/") || isInput(baseName(realPath))) return false;
  return store.stat(s3Address(name)?.prefix ?? name).then(Boolean, () => true);
}

function localTarget(name: string, store: Store, context: Context): [realPath: string, Target] {
  const error = linkError(name);
  const other = otherSpellings(name).find((spelling) => !existsSync(name) && existsSync(spelling));
  if (other && !error) throw new UsageError(otherSpellingHint(name, other));
  const kind = error ? "file" : localPath(name);
  if (kind === "other") throw new UsageError(`${name} is neither a file nor a folder; solve reads pipes`);
  // A link to a file is not followed, because its results lie beside the link.
  const realPath = kind === "folder" ? realFolder(name) : realFolder(dirname(name)) + basename(name);
  const target: Target = {
    name,
    store,
    address: (key) => key,
    isLocal: true,
    absolutePath,
    async *files(options) {
      if (kind === "file") yield { ...named(spelledAsOnDisk(asKey(name))), error: linkError(name) };
      else yield* below(target, folderKey(name), realPath, context, options);
    },
  };
  return [realPath, target];
}

function linkError(path: string): StoreError | undefined {
  return statsOf(path)?.isSymbolicLink() ? danglingLink(path) : undefined;
}

let lastFolder = { key: "/", path: "/" };

function absolutePath(key: string): string {
  const folder = folderOf(key);
  // Keys come folder by folder, and resolving each would take as long as listing it.
  if (folder !== lastFolder.key) lastFolder = { key: folder, path: asFolder(asKey(resolve(folder))) };
  return lastFolder.path + key.slice(folder.length);
}

async function bucketTarget(
  name: string,
  { bucket, prefix }: { bucket: string; prefix: string },
  context: Context,
): Promise<Target> {
  const store = (await import("../store/s3/s3-store.ts")).s3Store(bucket, context.signal);
  const folder = asFolder(prefix);
  const address = (key: string): string => `s3://${bucket}/${key}`;
  let isFirstListing = true;
  const target: Target = {
    name,
    store,
    address,
    isLocal: false,
    absolutePath: address,
    async *files(options) {
      try {
        // Rights on `prefix/*` do not reach the key `prefix`.
        const keepDenial = (error: unknown) => (error instanceof AccessDenied ? error : Promise.reject(error));
        const object = prefix !== folder && (await store.stat(prefix).catch(keepDenial));
        const isKey = object && !(object instanceof AccessDenied);
        if (isKey) yield named(prefix);
        const holdsKeys = yield* below(target, folder, address(folder), context, options);
        if (object instanceof AccessDenied && !holdsKeys && !context.mayBeEmpty) throw object;
        if (isKey || holdsKeys || prefix === "" || !isFirstListing) return;
      } catch (error) {
        yield { ...named(prefix), error: error as StoreError };
        return;
      } finally {
        isFirstListing = false;
      }
      const hint = await pointToOtherSpelling(target, prefix);
      if (!context.mayBeEmpty) throw new UsageError(hint ?? `${name}: no object has this name or lies under it`);
      if (hint) printOnce(hint);
    },
  };
  return target;
}

async function pointToOtherSpelling({ name, store, address }: Target, prefix: string): Promise<string | undefined> {
  async function holdsSomething(key: string): Promise<boolean> {
    for await (const _ of store.list(asFolder(key))) return true;
    return (await store.stat(key)) !== undefined;
  }
  for (const other of otherSpellings(prefix)) {
    // The credentials may reach no further than the prefix that was named.
    if (await holdsSomething(other).catch(() => false)) return otherSpellingHint(name, address(other));
  }
  return undefined;
}

/** The two spellings look alike on a screen, so nobody would find the cause unaided. */
function otherSpellingHint(name: string, other: string): string {
  const form = other === other.normalize() ? "composed, NFC" : "decomposed, NFD";
  return `${name} holds nothing, but its other Unicode spelling (${form}) does: ${other}`;
}

function named(key: string): Found {
  return { key, folder: folderOf(key), kind: kindOf(baseName(key), true), isNamed: true };
}

/** `root` is the real path of `folder`. Returns whether the listing held anything. */
async function* below(
  target: Target,
  folder: string,
  root: string,
  context: Context,
  options: ListOptions,
): AsyncGenerator<Found, boolean> {
  const leftOut = new Set<string>();
  let holdsKeys = false;
  for await (const listed of withPairedLinks(target, folder, options)) {
    holdsKeys = true;
    const path = (fileBehindPlaceholder(listed.key) ?? listed.key).slice(folder.length);
    const [inner, naming] = [leftOutFolder(path, root), path ? context.named.get(root + path) : undefined];
    const isNamed = naming === "covered" && !path.endsWith("/");
    const kind = inner ? "left-out" : kindOf(path, isNamed || context.isIncluded(path));
    if (inner) leftOut.add(inner);
    if (naming !== "own") yield { folder, kind, isNamed, ...listed };
  }
  for (const inner of leftOut) {
    if (context.named.has(root + inner) || context.named.has(root + inner.slice(0, -1))) continue;
    printOnce(leftOutNotice(target.address(folder + inner)));
  }
  return holdsKeys;
}

/** A walk comes to each folder under one name. But the name of a link such as `out/` is what pairs the files in it. */
async function* withPairedLinks(
  { store, isLocal }: Target,
  folder: string,
  options: ListOptions,
): AsyncIterable<Listed> {
  for await (const listed of store.list(folder, options)) {
    yield listed;
    if (isLocal && !listed.error && listed.key.endsWith("/") && isPairedFolder(listed.key))
      yield* store.list(listed.key, options);
  }
}
