import { appended, EMPTY } from '../base/maps';
import type { Attempt, Claim, Claimant } from './claim';

/** Sweeps are at least this many claims or steps apart. */
const SWEEP_EVERY = 64;
/** How many failed attempts and dismissed holds a function remembers. */
const MOST_FAILURES = 100;

/** A claim as one function has it. */
export class Entry {
  /** Set by the first sweep that finds it released. The next one removes it. */
  isStale = false;

  constructor(
    public claim: Claim,
    readonly frame: Claimant,
    /** Work that the function started before this serial does not share it. */
    readonly since: number,
    /** True for `withLock` and `hold.run`, whose callback has the hold only while it runs. */
    readonly isScoped: boolean,
    /** The function's previous entry for the same name. */
    public older: Entry | undefined,
  ) {}
}

/**
 * The claims of one function. Failed and released ones stay for a while: they are what stops a stray `unlock()` from
 * freeing somebody else. Every operation takes constant time on average, however many locks the function has.
 */
export class ClaimTable {
  /** Most functions use one name, and a map costs more than all else here. */
  #only: Entry | undefined;
  #byName: Map<string, Entry> | undefined;
  /** Oldest first. Those that are neither held nor unanswered leave from the end, or at a sweep. */
  #open = EMPTY as readonly Entry[];
  #workSinceSweep = 0;
  #heldAtSweep = 0;

  get isEmpty(): boolean {
    return !this.#only && !this.#byName?.size;
  }

  /** One of its holds that is open. */
  get anyHold(): Attempt | undefined {
    return this.#newestOpen && this.#open.findLast(isHeld)?.claim.attempt;
  }

  get hasReturnable(): boolean {
    const newest = this.#newestOpen;
    return newest !== undefined && (!newest.isScoped || this.#open.some(isReturnable));
  }

  /** What the function's awaiters get when it ends, oldest first. */
  get returnable(): Claim[] {
    return this.#open.filter(isReturnable).map(({ claim }) => claim);
  }

  /** Innermost first. */
  heldAt(serial: number): Entry[] {
    return this.#open.filter((entry) => entry.since < serial && isHeld(entry)).reverse();
  }

  get #newestOpen(): Entry | undefined {
    const open = this.#open as Entry[];
    while (open.at(-1)?.claim.isReturnable === false) open.pop();
    return open.at(-1);
  }

  newest(name: string): Entry | undefined {
    return this.#only?.claim.attempt.name === name ? this.#only : this.#byName?.get(name);
  }

  add(claim: Claim, frame: Claimant, since: number, isScoped: boolean): void {
    const { name } = claim.attempt;
    const newest = this.newest(name);
    const older = newest && withoutReplaced(newest, claim.attempt);
    const entry = new Entry(claim, frame, since, isScoped, older);
    this.#put(name, entry);
    this.#open = appended(this.#open, entry);
    this.noteWork(1);
  }

  replace(claim: Claim, fallback: Claim): void {
    for (let entry = this.newest(claim.attempt.name); entry; entry = entry.older) {
      if (entry.claim !== claim) continue;
      (entry.claim = fallback).addFrame(entry.frame);
      claim.removeFrame(entry.frame);
    }
  }

  /** Its function has ended. A hold that outlives it must not keep it in memory. */
  leave(frame: Claimant): void {
    for (const { claim } of this.#open) claim.removeFrame(frame);
  }

  /** Sweeps once there has been enough other work to pay for it. */
  noteWork(amount: number): void {
    this.#workSinceSweep += amount;
    if (this.#workSinceSweep < Math.max(SWEEP_EVERY, this.#heldAtSweep)) return;
    const names = this.#only ? [this.#only] : [...(this.#byName?.values() ?? [])];
    this.#only = this.#byName = undefined;
    this.#workSinceSweep = 0;
    const failures = new Set<Claim>();
    const isKept = (entry: Entry): boolean => {
      const { attempt } = entry.claim;
      if (attempt.hold?.isReleased !== false && !attempt.failure) return (entry.isStale = !entry.isStale);
      if (attempt.isHeld) return true;
      if (failures.size < MOST_FAILURES) failures.add(entry.claim);
      return failures.has(entry.claim);
    };
    const kept = names.sort((a, b) => b.since - a.since).map((newest) => filter(newest, isKept));
    for (const entry of kept) if (entry) this.#put(entry.claim.attempt.name, entry);
    this.#open = this.#open.filter((entry) => isHeld(entry) || failures.has(entry.claim));
    this.#heldAtSweep = this.#open.length - failures.size;
  }

  #put(name: string, entry: Entry): void {
    if (!this.#byName && (!this.#only || this.#only.claim.attempt.name === name)) {
      this.#only = entry;
      return;
    }
    this.#byName ??= new Map(this.#only && [[this.#only.claim.attempt.name, this.#only]]);
    this.#only = undefined;
    this.#byName.set(name, entry);
  }
}

const isHeld = ({ claim }: Entry) => claim.attempt.isHeld && !claim.isWithdrawn;
const isReturnable = ({ claim, isScoped }: Entry) => !isScoped && claim.isReturnable;

/** A new outcome replaces an earlier failure, but a hold stays until it is unlocked. */
function withoutReplaced(newest: Entry, latest: Attempt): Entry | undefined {
  return filter(
    newest,
    ({ claim: { attempt } }) =>
      attempt !== latest && (attempt.namespace !== latest.namespace || attempt.hold?.isReleased === false),
  );
}

/** Unlinks the entries of one name that fail `test`, and returns the newest that is left. */
function filter(newest: Entry | undefined, test: (entry: Entry) => boolean): Entry | undefined {
  let first: Entry | undefined;
  let last: Entry | undefined;
  for (let entry = newest; entry; entry = entry.older) {
    if (!test(entry)) continue;
    if (last) last.older = entry;
    first ??= entry;
    last = entry;
  }
  if (last) last.older = undefined;
  return first;
}
