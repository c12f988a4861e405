import type { Claim, Claimant } from './claim';
import { ClaimTable } from './claim-table';
import { OpenWork } from './open-work';
import { Watchers } from './watchers';

/** Steps are counted on from caller to callee, so that a recursion is tidied as often as a loop. */
const TIDY_EVERY = 64;
/** How many callers that have ended are kept for the sake of their failures. */
const MOST_ENDED_CALLERS = 4;

let lastSerial = 0;

/** Serials put all that happens in followed code in order. */
export function nextSerial(): number {
  return ++lastSerial;
}

/** How well it is known that a stream has started some work. */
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
  /** None of its code will run again, though it may have returned a promise that is still pending. */
  hasReturned = false;
  hasEnded = false;
  /** A stream has called it. */
  stream: Certainty | undefined;
  /** It or a caller has used a stream that reads ahead. */
  readsStream: boolean;
  claims: ClaimTable | undefined;
  edges: Set<Edge> | undefined;
  #work: OpenWork | undefined;
  /** Its caller's work, of which it is a piece until it ends. */
  #countedIn: OpenWork | undefined;
  #watchers: Watchers | undefined;
  #steps: number;

  constructor(public start: Position) {
    this.#steps = start.frame ? start.frame.#steps : 0;
    this.readsStream = start.frame !== undefined && start.frame.readsStream;
    this.stream = start.stream;
  }

  /** False once neither it nor a caller has a claim. Its awaits then cost no more than anybody's. */
  get isFollowed(): boolean {
    return this.start.frame !== undefined || this.claims !== undefined;
  }

  get work(): OpenWork {
    return (this.#work ??= new OpenWork(this));
  }

  get hasOpenWork(): boolean {
    return this.#work?.isEmpty === false;
  }

  /** Whether it or a caller has loose work that is recent, or is waiting for a lock. Ask once in each of its steps. */
  isNearLooseWork(): boolean {
    this.#work?.noteStep();
    if (this.hasOpenWork && this.#isInDoubt()) return true;
    for (let { frame } = this.start; frame; frame = frame.start.frame)
      if (frame.#work?.isLoose && frame.#isInDoubt()) return true;
    return false;
  }

  #isInDoubt(): boolean {
    return this.#watchers?.isEmpty === false || this.work.spendPatience();
  }

  receive(claim: Claim, isScoped: boolean): void {
    (this.claims ??= new ClaimTable()).add(claim, this, nextSerial(), isScoped);
    claim.addFrame(this);
  }

  waitFrom(serial: number): void {
    this.waitsFrom = serial;
    this.#watchers?.onWait(serial);
  }

  /** What it started may be somebody's way of waiting, as in knex or p-map, so all of that now counts as awaited. */
  end(): void {
    this.hasReturned = this.hasEnded = true;
    this.edges = undefined;
    this.claims?.leave(this);
    if (this.hasOpenWork) this.#bequeath();
    this.#countedIn?.close();
    this.#countedIn = undefined;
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
    (callee.#countedIn = this.work).open(start.serial);
    return callee;
  }

  #bequeath(): void {
    let { start } = this;
    while (start.frame?.hasEnded) start = start.frame.start;
    if (start.frame) this.work.bequeath(start.frame.work, start.serial);
  }

  addEdge(edge: Edge): void {
    (this.edges ??= new Set()).add(edge);
    this.#watchers?.onEdge(edge.from);
  }

  /** With no work of its own left, a `for await` here is over its callers' promises. */
  onIdle(): void {
    if (this.edges?.size) this.#watchers?.onEdge(0);
  }

  watch(serial: number, watcher: () => void): void {
    (this.#watchers ??= new Watchers(this)).add(serial, watcher);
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
}
