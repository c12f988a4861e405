import { onNextTurn } from '../base/clock';
import type { Claim, Claimant } from './claim';
import { ClaimTable } from './claim-table';

/** Steps are counted on from caller to callee, so that a recursion is tidied as often as a loop. */
const TIDY_EVERY = 64;
/** How many callers that have ended are kept for the sake of their failures. */
const MOST_ENDED_CALLERS = 4;

/** For how many steps each piece of loose work counts. */
const PATIENCE = 500;

let lastSerial = 0;

/** Serials put all that happens in followed code in order. */
export function nextSerial(): number {
  return ++lastSerial;
}

export type Certainty = 'surely' | 'perhaps';

/** Where something was started: by which function, and when. */
export interface Position {
  readonly frame: Frame | undefined;
  readonly serial: number;
  readonly stream?: Certainty;
}

export const NOWHERE: Position = { frame: undefined, serial: 0 };

/** A promise of one function's work that another function waits for. */
export interface Edge {
  /** The work from this serial on may be what settles the promise. */
  readonly from: number;
  readonly waiter: Position;
  /** All but a continuation are guesses, which `addBlindEdges` explains. */
  readonly kind: 'continuation' | 'for await' | 'stream';
}

/** One call of a function, across its awaits. Frames form a tree, like a call stack that can fork. */
export class Frame implements Claimant {
  waitsFrom = 0;
  /** The oldest of its calls whose `then` was called, as Bluebird does to wrap a native promise. */
  thenFrom = Infinity;
  /** The oldest that Bluebird is known to have wrapped. */
  wrappedFrom = Infinity;
  /** None of its code will run again, though it may have returned a promise that is still pending. */
  hasReturned = false;
  hasEnded = false;
  /** A stream has called it. */
  stream: Certainty | undefined;
  /** How many of its promises are pending, with those of callees that have ended, and the serial of the oldest. */
  #openWork = 0;
  #openSince = 0;
  #openAtLastStep = 0;
  #patience = 0;
  /** The caller that took over its open work when it ended. */
  #heir: Frame | undefined;
  claims: ClaimTable | undefined;
  edges: Set<Edge> | undefined;
  /** It or a caller has used a stream that reads ahead, so any of its calls may start that stream's work. */
  readsStream: boolean;
  /** The caller among whose open work it counts, until it ends. */
  #countedBy: Frame | undefined;
  #steps: number;
  #watchers: Set<() => void> | undefined;
  #newestWatched = -1;
  #hasNewEdge = false;
  #isNotifying = false;

  constructor(public start: Position) {
    this.#steps = start.frame ? start.frame.#steps : 0;
    this.readsStream = start.frame !== undefined && start.frame.readsStream;
    this.stream = start.stream;
  }

  /** False once neither it nor a caller has a claim. Its awaits then cost no more than anybody's. */
  get isFollowed(): boolean {
    return this.start.frame !== undefined || this.claims !== undefined;
  }

  /**
   * For a function that is running: whether it or a caller has work under way that it is not known to wait for. Ask once
   * in a step. Work that goes on for long without asking for a lock stops counting, or it would slow the hold for ever.
   */
  isNearLooseWork(): boolean {
    if (this.#openWork > this.#openAtLastStep) this.noteLooseWork();
    this.#openAtLastStep = this.#openWork;
    if (this.#openWork > 0 && this.#spendPatience()) return true;
    for (let { frame } = this.start; frame; frame = frame.start.frame)
      if (frame.#openWork > 0 && frame.#openSince < frame.waitsFrom && frame.#spendPatience()) return true;
    return false;
  }

  noteLooseWork(): void {
    this.#patience = Math.max(this.#patience, PATIENCE * this.#openWork);
  }

  #spendPatience(): boolean {
    return Boolean(this.#watchers?.size) || this.#patience-- > 0;
  }

  get hasOpenWork(): boolean {
    return this.#openWork > 0;
  }

  noteStream(): void {
    this.readsStream = true;
    for (let { frame } = this.start; frame && !frame.readsStream; frame = frame.start.frame) frame.readsStream = true;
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
    if (this.#openWork > 0) this.#bequeath();
    this.#countedBy?.closeWork();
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
    this.openWork(start.serial);
    return callee;
  }

  openWork(serial: number, count = 1): void {
    if (this.#heir) return this.#heir.openWork(this.start.serial, count);
    if (this.#openWork === 0 || serial < this.#openSince) this.#openSince = serial;
    this.#openWork += count;
    if (serial < this.waitsFrom || this.#openWork === count) this.noteLooseWork();
  }

  closeWork(): void {
    if (this.#heir) this.#heir.closeWork();
    else if (--this.#openWork === 0 && this.edges?.size) this.#notifyOfEdge(0);
  }

  #bequeath(): void {
    let { start } = this;
    while (start.frame?.hasEnded) start = start.frame.start;
    if (!start.frame) return;
    start.frame.openWork(start.serial, this.#openWork);
    this.#heir = start.frame;
    this.#openWork = 0;
  }

  addEdge(edge: Edge): void {
    (this.edges ??= new Set()).add(edge);
    this.#notifyOfEdge(edge.from);
  }

  #notifyOfEdge(from: number): void {
    if (from > this.#newestWatched) return;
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
      else (callee ?? this).#skip(caller);
    }
  }

  #skip(caller: Frame): void {
    this.start = caller.start;
    this.stream ??= caller.stream;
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
