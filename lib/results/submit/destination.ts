// The bucket's side of `submit`: what it has already, the uploads, and the wait for the deployed function.
import { createHash } from "node:crypto";
import { Semaphore } from "async-mutex";
import { Poller } from "../../io/concurrency/poller.ts";
import { type Bytes, drain } from "../../io/streams/bytes.ts";
import { StoreError } from "../../store/errors.ts";
import type { Entry, Listed, Store, StoredResult } from "../../store/store.ts";
import type { NamedContent } from "../comparing/compare.ts";
import { answersByKey } from "../comparing/given-answers.ts";
import { resultKeys, resultNames } from "../names.ts";
import { currentResult, fits, type ResultState, readState } from "../result-state.ts";
import { isReplaceable, solveInput } from "../solving/solve-input.ts";

// Each holds a part of an upload in memory.
const CONCURRENCY = 16;
const BEFORE_NEW_INPUTS = 1;

type Bucket = Store & { put(key: string, body: Bytes): Promise<string> };

interface DestinationOptions {
  address(key: string): string;
  timeoutSeconds: number;
  /** Replace someone else's text answers. */
  force?: boolean | undefined;
  dryRun?: boolean | undefined;
}

/** A bucket in which the deployed function answers uploads. */
export class Destination {
  readonly store: Bucket;
  readonly options: DestinationOptions;
  readonly #poller: Poller;
  readonly #turns = new Semaphore(CONCURRENCY);
  /** The version of each key, as listed or uploaded. It is undefined for a key that may or may not exist. */
  readonly #versions = new Map<string, string | undefined>();
  readonly #uploaded = new Set<string>();
  #isListed = false;

  constructor(store: Bucket, options: DestinationOptions) {
    this.store = store;
    this.options = options;
    this.#poller = new Poller(options.timeoutSeconds);
  }

  /** Notes what `folder` has, which saves most requests for each input. */
  async list(folder: string): Promise<Listed[]> {
    const objects: Listed[] = [];
    for await (const object of this.store.list(folder)) objects.push(object);
    for (const { key, version } of objects) this.#versions.set(key, version);
    this.#isListed = true;
    return objects;
  }

  /** For a key that was deleted since the listing. */
  forget(key: string): void {
    this.#versions.delete(key);
  }

  wasUploaded(key: string): boolean {
    return this.#uploaded.has(key);
  }

  /** The N.ans that the function compares with `key`, apart from the `known` ones. Their names are addresses. */
  async answersOf(key: string, known: string[]): Promise<NamedContent[]> {
    const listing = { versionOf: () => undefined, lacks: (name: string) => !this.#mayExist(name) };
    const files: NamedContent[] = [];
    for (const name of await answersByKey(this.store, key, listing)) {
      const content = known.includes(name) ? undefined : await this.store.stat(name);
      if (content) files.push({ name: this.options.address(name), content });
    }
    return files;
  }

  /** Bounds the inputs in work. One that waits for its result in `submit` does not count. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#turns.runExclusive(work);
  }

  /** The bucket's result for `key`, if that holds the bytes of `input` and has been answered. */
  async existingResult(key: string, input: Entry): Promise<StoredResult | undefined> {
    const [version, results] = [this.#versions.get(key), this.#possibleResults(key)];
    if (!version || results.length === 0 || !(await isMd5Of(version, input))) return undefined;
    return this.#resultFor(key, version, results);
  }

  async uploadIfChanged(key: string, file: Entry): Promise<void> {
    if (!(await isMd5Of(this.#versions.get(key), file))) await this.#upload(key, file);
  }

  /**
   * Uploads an input, and waits for the result that is stamped with that very version. A dry run gets none.
   * Call it within `inTurn`.
   */
  async submit(key: string, input: Entry): Promise<StoredResult | undefined> {
    const spared = this.#possibleResults(key).length > 0 ? await this.#freeResultNames(key, input) : undefined;
    const version = await this.#upload(key, input);
    if (this.options.dryRun) return undefined;
    for (const name of resultKeys(key)) this.#versions.set(name, undefined);
    this.#turns.release();
    try {
      return await this.#waitForResult(key, version, spared);
    } finally {
      await this.#turns.acquire(1, BEFORE_NEW_INPUTS);
    }
  }

  #possibleResults(key: string): string[] {
    return resultKeys(key).filter((name) => this.#mayExist(name));
  }

  #mayExist(key: string): boolean {
    return !this.#isListed || this.#versions.has(key);
  }

  async #upload(key: string, file: Entry): Promise<string> {
    const version = await this.store.put(key, file.read());
    this.#versions.set(key, version);
    this.#uploaded.add(key);
    return version;
  }

  /** Returns someone else's answers that stay, because the input is invalid and so needs only an error file. */
  async #freeResultNames(key: string, input: Entry): Promise<Entry | undefined> {
    const state = await readState(this.store, key);
    const { theirAnswers, namesTaken } = state;
    if (this.options.force && theirAnswers && !namesTaken) {
      if ("error" in (await solveInput({ input, theirAnswers: undefined, writeAnswers: drain }))) return theirAnswers;
      if (await isReplaceable(input, theirAnswers)) return void (await this.store.remove(theirAnswers));
    }
    this.#throwIfTaken(state);
    return undefined;
  }

  async #waitForResult(key: string, version: string, spared: Entry | undefined): Promise<StoredResult> {
    const { address, timeoutSeconds } = this.options;
    const { answers, error } = resultNames(key);
    let state: ResultState | undefined;
    const result = await this.#poller.wait(async () => {
      const answered = await this.#resultFor(key, version, [answers]);
      if (answered) return answered;
      state = await readState(this.store, key);
      if (state.input?.version !== version) {
        throw new StoreError("unsettled", `${address(key)} was replaced or removed before its result came`);
      }
      this.#throwIfTaken(state, spared);
      return currentResult(state);
    });
    if (result) return result;
    const where = `It will appear as ${address(answers)} or ${address(error)}`;
    const why = state?.errorNameTaken
      ? `No error can be written there: ${state.errorNameTaken.message}`
      : "If it does not, check that the stack covers this prefix, the function's log and the failure queue";
    throw new StoreError("outage", `no result after ${timeoutSeconds} s. ${where}. ${why}`);
  }

  async #resultFor(key: string, version: string, names: string[]): Promise<StoredResult | undefined> {
    for (const name of names) {
      const result = await this.store.statResult(name);
      // A mismatch with someone else's answers in the bucket says nothing about the local files.
      if (fits(result?.stamp, { key, version }) && result.stamp.compared === undefined) return result;
    }
    return undefined;
  }

  #throwIfTaken({ theirAnswers, namesTaken }: ResultState, spared?: Entry): void {
    if (namesTaken) {
      throw new StoreError(
        "name-taken",
        `in the bucket, ${namesTaken.message}, or use --delete if only the bucket has it`,
      );
    }
    if (!theirAnswers || theirAnswers.version === spared?.version) return;
    const holder = `${this.options.address(theirAnswers.key)} holds someone else's answers`;
    const orForce = this.options.force ? "" : "replace them with --force if they are text, ";
    throw new StoreError("name-taken", `${holder}; ${orForce}remove them, or submit under another name or prefix`);
  }
}

/** False also for equal bytes that were uploaded in parts or encrypted with KMS, whose ETag is no MD5. */
async function isMd5Of(etag: string | undefined, file: Entry): Promise<boolean> {
  if (!etag || etag.includes("-")) return false;
  const hash = createHash("md5");
  for await (const chunk of file.read()) hash.update(chunk);
  return etag.replaceAll('"', "") === hash.digest("hex");
}
