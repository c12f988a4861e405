// The graph that the hooks build: functions, and the work that each starts. All links lead from callee to caller, so
// nothing keeps finished work in memory.
import { EMPTY } from '../base/maps';
import type { Attempt, Claim, Claimant } from './claim';
import { ClaimTable } from './claim-table';
import type { Handover } from './handover';
import type { PendingSet } from './pending-set';
import { notify, watchers } from './watchers';

let lastSerial = 0;

/** Serials put all that happens in followed code in order. */
export function nextSerial(): number {
  return ++lastSerial;
}

/** Where one of Relatch's calls was made: by which function, and when. */
export type Position = Work;

/** A promise, a timer or a synchronous call. Outside followed code it has no frame, and only carries claims. */
export class Work {
  serial: number;
  /** The call sites from its frame's function to its maker, each as a hash of the sites so far. */
  path: readonly number[] = EMPTY;
  /** Whether its frame's function has started it itself, and not through a helper or a library. */
  isDirect = false;
  /** The file of the callers that pruning has taken from between it and its frame, if they had left it behind. */
  leftIn: string | undefined;
  isSettled = false;
  timer: 'plain' | 'of a stream' | undefined;
  /** One of Relatch's calls returned it, so settling it says nothing of the application's functions. */
  isInternal = false;
  /** It is a release that has begun, so nothing will ask who waits for it. */
  isRelease = false;
  /** The function whose result it is, and that ends when it settles. */
  body: Frame | undefined;
  /** Set if code settles it by calling `resolve`. */
  manual: ManualPromise | undefined;
  /** Set if a library has taken it in, and will show the result only through a later promise of its own. */
  takenBy: Absorber | undefined;
  handover: Handover | undefined;

  /** `await` or `then` has made it, for the code that follows. */
  isContinuation = false;
  /** The promise that a continuation hangs on, until it has run. */
  parent: object | undefined;
  awaited: Work | undefined;
  /** The function that may be suspended on a continuation. See {@link waiter}. */
  resumes: Frame | undefined;
  /** Whether a continuation has one of its own. That makes it a link of a `then` chain, and no `await`. */
  isChained = false;
  /** A later link of its chain, so that each link need not walk all the rest. */
  laterLink: Work | undefined;
  /** For a continuation that `Promise.all` or the like has made: the promise of the whole. */
  whole: object | undefined;

  #dependents: Work | Set<Work> | undefined;

  constructor(
    public frame: Frame | undefined,
    /** The serial at which its step began. */
    public stepSerial = 0,
  ) {
    this.serial = frame ? ++lastSerial : 0;
  }

  /** The function that is suspended on this continuation. */
  get waiter(): Frame | undefined {
    return this.resumes?.awaits === this ? this.resumes : undefined;
  }

  /** What is known to wait for it. */
  get dependents(): Iterable<Work> {
    const dependents = this.#dependents;
    return dependents instanceof Work ? [dependents] : (dependents ?? []);
  }

  get soleDependent(): Work | undefined {
    return this.#dependents instanceof Work ? this.#dependents : undefined;
  }

  addDependent(dependent: Work): void {
    if (this.isSettled || !this.frame) return;
    const dependents = this.#dependents;
    if (dependents instanceof Set) dependents.add(dependent);
    else this.#dependents = dependents ? new Set([dependents, dependent]) : dependent;
    if (watchers.size > 0) notify(this);
  }

  /** For the promise that `await` puts around a thenable or a plain value, which only looks like a continuation. */
  unwrap(): this {
    const { awaited } = this;
    if (awaited && awaited.#dependents instanceof Set) awaited.#dependents.delete(this);
    else if (awaited && awaited.#dependents === this) awaited.#dependents = undefined;
    this.isContinuation = this.isChained = false;
    this.parent = this.awaited = this.resumes = undefined;
    return this;
  }

  settle(): void {
    this.isSettled = true;
    this.body?.end();
    if (watchers.size > 0) notify(this);
    // A dependent that runs no code, such as a call that has returned this promise, has no hook of its own.
    if (this.#dependents) for (const dependent of this.dependents) if (!dependent.isContinuation) dependent.settle();
    this.#dependents = this.body = this.laterLink = undefined;
  }
}

export const NOWHERE = new Work(undefined);

/** Libraries that hang `then` on a promise in one call, and give their own promise for it in another. */
export type Absorber = 'promise library' | 'web stream';

/** What is known of a promise that is settled by hand. */
export class ManualPromise {
  /** Its executor has started nothing, so what settles it is started elsewhere. */
  isBare = true;
  /** It is from `withResolvers` or the like, and so has no executor of the application's. */
  isDeferred = false;
  /** It is a turn of an iterator or a read of a stream, and so also waits for what earlier turns have read ahead. */
  isTurn = false;
  /** The call that it stands for even if it is not bare, as an entry of {@link Work.path}. */
  scope: number | undefined;
  /** The promises from the same line of code that were pending beside it, as the jobs of one queue are. */
  queue: PendingSet<Work> | undefined;

  constructor(
    /** The file of the function that made it. `undefined` for a turn of an async generator. */
    readonly file: string | undefined,
    /** The position of that line in its file. */
    readonly line: number,
  ) {}
}

/**
 * - `async`: an async function, or one turn of an async generator.
 * - `executor`: the code that `new Promise`, `Promise.all` or an adoption runs for its promise.
 * - `callback`: what `then` or `hold.run` calls. Also an async function that was not followed from its start.
 * - `call`: a function of the application's that a library calls there and then.
 * - `generator`: one turn of a generator, such as compilers make of an async function.
 */
export type FrameKind = 'async' | 'executor' | 'callback' | 'call' | 'generator' | 'timer';

/** One call of a function, across its awaits. Frames form a tree, like a call stack that can fork. */
export class Frame implements Claimant {
  /** The promise that it settles, for an async function, compiled or not, or an executor. */
  promise: Work | undefined;
  /** The continuation on which it is suspended. */
  awaits: Work | undefined;
  /** Its function's file, once the stack has shown that. */
  file: string | undefined;
  /** The position of an async function in that file. */
  line = 0;
  /** Whether its caller can tell by its result when it is done. Then what it leaves behind is no part of it. */
  returnsPromise: boolean;
  hasEnded = false;
  /** It runs for a library's thenable, whose work is not told apart. */
  isOpaque: boolean;
  claims: ClaimTable | undefined;
  /** If it ends and nobody takes its holds, the calls that it made after this serial go on as their holders. */
  successorsFrom = Infinity;
  /** Its pending manual promises, by the entry of {@link Work.path} for the call that each stands for. */
  calls: Map<number, PendingSet<Work>> | undefined;
  /** The serial of the latest timer between it and the outermost function. */
  readonly timerSerial: number;
  /** Counted on from caller to callee, so that a recursion is pruned as often as a loop. */
  steps: number;
  readonly #outermost: Frame;
  #queues: Map<number | Absorber, PendingSet<Work>> | undefined;
  /** A hold that it or a caller had when that was last asked. */
  #hold: Attempt | undefined;

  constructor(
    readonly kind: FrameKind,
    readonly start: Work,
  ) {
    const caller = start.frame;
    this.returnsPromise = kind === 'async' || kind === 'generator';
    this.timerSerial = kind === 'timer' ? start.serial : (caller?.timerSerial ?? 0);
    this.isOpaque = caller?.isOpaque === true;
    this.steps = caller?.steps ?? 0;
    this.#outermost = caller ? caller.#outermost : this;
    this.#hold = caller && caller.#hold;
  }

  /** Whether its caller may still be waiting for it. */
  get isUnderWay(): boolean {
    return this.promise ? !this.promise.isSettled : !this.hasEnded;
  }

  /** Whether it or a caller has a hold that is open. */
  get isInHold(): boolean {
    if (this.#hold === undefined || this.#hold.isHeld) return this.#hold !== undefined;
    this.#hold = this.claims?.anyHold;
    for (let at = this.start.frame; at && !this.#hold; at = at.start.frame) this.#hold = at.claims?.anyHold;
    return this.#hold !== undefined;
  }

  /** The pending promises of its whole task, by the line of code or the absorber that has made them. */
  get queues(): Map<number | Absorber, PendingSet<Work>> {
    return (this.#outermost.#queues ??= new Map());
  }

  receive(claim: Claim, isScoped: boolean): void {
    (this.claims ??= new ClaimTable()).add(claim, this, nextSerial(), isScoped);
    claim.addFrame(this);
    this.isOpaque = false;
    if (claim.attempt.isHeld) this.#hold = claim.attempt;
  }

  /** A function that stops without returning is suspended on the last continuation that it has made. */
  suspendOn(continuation: Work): Work {
    if (this.kind === 'async' || this.kind === 'callback') (this.awaits = continuation).resumes = this;
    return continuation;
  }

  /** It has returned `promise`, which is pending, and ends when that settles. */
  endWith(promise: Work): void {
    promise.body = this;
    this.awaits = undefined;
    this.returnsPromise = true;
    this.hasEnded = false;
  }

  end(): void {
    this.hasEnded = true;
    this.awaits = undefined;
    this.claims?.leave(this);
    notify(this);
  }
}
