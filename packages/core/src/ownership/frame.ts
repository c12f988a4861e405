import { onNextTurn } from '../base/clock';
import type { Claim, Claimant } from './claim';
import { ClaimTable } from './claim-table';

/** Steps are counted on from caller to callee, so that a recursion is tidied as often as a loop. */
const TIDY_EVERY = 64;
/** How many callers that have ended are kept for the sake of their failures. */
const MOST_ENDED_CALLERS = 4;

let lastSerial = 0;

/** Serials put all that happens in followed code in order. */
export function nextSerial(): number {
  return ++lastSerial;
}

/** Where something was started: by which function, and when. */
export interface Position {
  readonly frame: Frame | undefined;
  readonly serial: number;
}

export const NOWHERE: Position = { frame: undefined, serial: 0 };

/** A promise of one function's work that another function waits for. */
export interface Edge {
  /** The work from this serial on may be what settles the promise. */
  readonly from: number;
  readonly waiter: Position;
}

/** One call of a function, across its awaits. Frames form a tree, like a call stack that can fork. */
export class Frame implements Claimant {
  waitsFrom = 0;
  /** The oldest of its calls whose `then` was called, as Bluebird does to wrap a native promise. */
  thenFrom = Infinity;
  /** None of its code will run again, though it may have returned a promise that is still pending. */
  hasReturned = false;
  hasEnded = false;
  /** How many of the functions that it called have yet to end. At the start of a step, it is not awaiting those. */
  openCallees = 0;
  /** Its caller, if that counts it among its open callees. */
  #countedBy: Frame | undefined;
  claims: ClaimTable | undefined;
  edges: Set<Edge> | undefined;
  #steps: number;
  #watchers: Set<() => void> | undefined;
  #newestWatched = -1;
  #hasNewEdge = false;
  #isNotifying = false;

  constructor(public start: Position) {
    this.#steps = start.frame ? start.frame.#steps : 0;
  }

  /** False once neither it nor a caller has a claim. Its awaits then cost no more than anybody's. */
  get isFollowed(): boolean {
    return this.start.frame !== undefined || this.claims !== undefined;
  }

  receive(claim: Claim, isScoped: boolean): void {
    (this.claims ??= new ClaimTable()).add(claim, this, nextSerial(), isScoped);
    claim.addFrame(this);
  }

  waitFrom(serial: number): void {
    this.waitsFrom = serial;
    if (serial <= this.#newestWatched) this.#notifySoon();
  }

  /** What it started may be somebody's way of waiting, as in knex or p-map, so all of that now counts as awaited. */
  end(): void {
    this.hasReturned = this.hasEnded = true;
    this.edges = undefined;
    if (this.#countedBy) this.#countedBy.openCallees--;
    this.#countedBy = undefined;
    this.waitFrom(0);
  }

  /** It has returned a promise that is still pending, and so waits for the work from `serial` on. */
  returnPending(serial: number): void {
    this.hasReturned = true;
    this.hasEnded = false;
    this.waitFrom(serial);
  }

  /** Makes the frame of a function that this one has called, and that is suspended. */
  addCallee(start: Position): Frame {
    const callee = new Frame(start);
    callee.#countedBy = this;
    this.openCallees++;
    return callee;
  }

  addEdge(edge: Edge): void {
    (this.edges ??= new Set()).add(edge);
    if (edge.from > this.#newestWatched) return;
    this.#hasNewEdge = true;
    this.#notifySoon();
  }

  watch(serial: number, watcher: () => void): void {
    (this.#watchers ??= new Set()).add(watcher);
    this.#newestWatched = Math.max(this.#newestWatched, serial);
  }

  unwatch(watcher: () => void): void {
    this.#watchers?.delete(watcher);
  }

  countStep(): void {
    if (++this.#steps >= TIDY_EVERY) this.#tidy();
  }

  /** Keeps memory flat in loops, by forgetting old claims and the callers that no longer matter. */
  #tidy(): void {
    this.#steps = 0;
    let hasClaims = this.#sweep();
    let endedCallers = 0;
    let callee: Frame | undefined;
    for (let looked = 0; looked < 2 * TIDY_EVERY; looked++) {
      const { start } = callee ?? this;
      const caller = start.frame;
      if (!caller) {
        if (!hasClaims) this.start = NOWHERE;
        return;
      }
      const isNeeded = !caller.hasReturned || start.serial < caller.waitsFrom;
      const isRemembered =
        caller.#sweep() && (isNeeded || caller.claims?.hasHold || ++endedCallers <= MOST_ENDED_CALLERS);
      hasClaims ||= isRemembered;
      if (isNeeded || isRemembered) callee = caller;
      else (callee ?? this).start = caller.start;
    }
  }

  /** Returns whether any claim is left. */
  #sweep(): boolean {
    this.claims?.noteWork(TIDY_EVERY);
    if (this.claims?.isEmpty) this.claims = undefined;
    return this.claims !== undefined;
  }

  /** Not at once: this runs inside a hook, and an `await` of a settled promise is over before the next turn. */
  #notifySoon(): void {
    if (this.#isNotifying) return;
    this.#isNotifying = true;
    onNextTurn(() => {
      const watchers = this.#watchers ?? [];
      const isChanged = this.#hasNewEdge || this.waitsFrom <= this.#newestWatched;
      this.#isNotifying = this.#hasNewEdge = false;
      if (!isChanged) return;
      this.#watchers = undefined;
      this.#newestWatched = -1;
      for (const watcher of watchers) watcher();
    });
  }
}
