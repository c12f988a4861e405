import type { Claim } from './claim';
import { addEdge, addWrapperEdges } from './edges';
import { type Certainty, type Frame, nextSerial } from './frame';
import type { Handover } from './handover';
import { ensureInfo, handoverOf, infoOf, isReadingAhead, PromiseInfo } from './promise-info';
import { noteStream } from './streams';
import { branchOf, Trace } from './trace';

/** One synchronous run of a function's code, up to its next `await` or its end. */
export class Step {
  /** Greater than every serial before the step, and less than all in it. */
  readonly begunAt = nextSerial();
  /** Set by the probe, which only a step that has claims to return needs. */
  isProbed = false;
  /** It has asked for a lock that its task holds. Who makes its later continuations is then looked up. */
  hasReentry = false;
  #isInDoubt = false;
  #isOwnSettled = false;
  #hasLooseWork: boolean | undefined;
  /** The last promise that it made, which leads to the others. */
  #newest: PromiseInfo | undefined;
  /** The last thing that it did: it made this promise, or it settled that one from before the step. */
  #lastMade: PromiseInfo | undefined;
  #lastSettled: object | undefined;
  #firstSettled: object | undefined;
  /** The latest call that followed a continuation, and a `Promise.all` or the like that has been made since. */
  #callAfterContinuation: PromiseInfo | undefined;
  #wholeAfterContinuation: PromiseInfo | undefined;

  constructor(
    readonly frame: Frame,
    /** The continuation that is running, if any, and what that had its claims from. */
    private readonly continuation?: object,
    private readonly source?: Handover,
  ) {}

  /** Whether its function may have ended by resolving its promise with another, for which no hook fires. */
  get isInDoubt(): boolean {
    return this.#isInDoubt;
  }

  /** Whether there is work under way that nobody is known to wait for. Only then does a wait that is unseen matter. */
  get hasLooseWork(): boolean {
    if (this.#newest?.isContinuation && !isReadingAhead(this.#newest)) this.#hasLooseWork = true;
    return (this.#hasLooseWork ??= this.frame.isNearLooseWork());
  }

  /** A stream is making a promise, so the call just before may be its reading ahead, unless that has been looked at. */
  suspectLastCall(): void {
    if (this.#newest?.isContinuation && this.#newest.role === 'plain') this.giveToStream(this.#newest, 'perhaps');
  }

  /** Marks the step's latest continuation, and the call that it hangs on, as a stream's. */
  giveToStream(continuation: PromiseInfo, certainty: Certainty): void {
    noteStream(this.frame);
    const { awaited } = continuation;
    const { serial } = awaited && this.hasMade(awaited) ? awaited : continuation;
    for (let item = this.#newest; item && item.serial >= serial; item = item.previous) item.stream ??= certainty;
  }

  /** Whether it is worth finding out who is hanging a continuation on `promise`. */
  isInDoubtOf(promise: PromiseInfo): boolean {
    if (this.hasReentry || promise === this.#callAfterContinuation || promise === this.#wholeAfterContinuation)
      return true;
    return this.frame.readsStream && !promise.isSettled && this.hasMade(promise);
  }

  hasMade(info: PromiseInfo): boolean {
    return info.serial > this.begunAt && info.frame === this.frame;
  }

  /** Takes the function's own promise out of the trace, since that is its caller's work. */
  omit(own: PromiseInfo): void {
    own.role = 'opaque';
    for (let item = this.#newest; item; item = item.previous) if (item.awaited === own) item.awaited = undefined;
  }

  /** Gives each callee a frame, for a step that has ended its function. `returned` is its result, if known. */
  readCalls(returned?: PromiseInfo): void {
    if (this.#newest) new Trace(this.frame, this.begunAt, this.#newest).read(returned);
  }

  /** Notes a promise that the step has made. */
  addPromise(role: PromiseInfo['role'] = 'plain'): PromiseInfo {
    const followsContinuation = this.#newest?.isContinuation === true;
    const info = this.#add(role);
    if (followsContinuation) [this.#callAfterContinuation, this.#wholeAfterContinuation] = [info, undefined];
    return info;
  }

  #add(role: PromiseInfo['role']): PromiseInfo {
    const info = new PromiseInfo();
    info.frame = this.frame;
    info.reach = info.serial = nextSerial();
    info.role = role;
    info.previous = this.#newest;
    this.#newest = this.#lastMade = info;
    this.#lastSettled = undefined;
    return info;
  }

  /** Notes a continuation that the step has hung on `parent`. */
  addContinuation(parent: object, awaited: PromiseInfo | undefined): PromiseInfo {
    const isPart = this.#callAfterContinuation && this.#newest?.isContinuation === false && awaited !== this.#newest;
    if (isPart) this.#wholeAfterContinuation = this.#newest;
    const info = this.#add('plain');
    info.isContinuation = true;
    info.parent = parent;
    info.awaited = awaited;
    const isElsewhere = awaited && awaited.frame !== this.frame && !awaited.isSettled && awaited.role !== 'tail call';
    if (isElsewhere) addEdge(awaited, info, this.frame.start);
    return info;
  }

  noteSettled(promise: object, info: PromiseInfo | undefined): void {
    if (promise === this.continuation) this.#isOwnSettled = true;
    else if (info && this.hasMade(info)) this.#lastMade = this.#lastSettled = undefined;
    else if (info?.role !== 'internal') {
      this.#firstSettled ??= promise;
      this.#lastSettled = promise;
      this.#lastMade = undefined;
    }
  }

  /**
   * The last thing that a step does says where its function went, and so where its claims go.
   *
   *     It is a link of a `then` chain       on down the chain
   *     It made a continuation               nowhere: the function is suspended there
   *     It settled an older promise          to that promise's awaiters: the function has returned
   *     Anything else                        to the running continuation, unless `onAdoption` knows better
   */
  end(): void {
    const { frame, continuation } = this;
    const own = continuation && infoOf(continuation);
    // The callback of `then` may return a promise. The continuation of an `await` never does.
    const isPending = continuation !== undefined && !this.#isOwnSettled;
    if (!own?.isChained && this.#lastMade?.isContinuation) {
      this.#isInDoubt = !this.#suspend(this.#lastMade) && !isPending;
      // A chain may yet be hung on it.
      if (isPending && frame.claims?.hasReturnable) handoverOf(continuation).give(frame.claims.returnable);
      return;
    }
    if (isPending && !this.#newest) this.#onForeignPromise(own);
    this.readCalls();
    const isLink = own?.isChained === true || isPending;
    const exit = isLink ? continuation : (this.#lastSettled ?? continuation);
    this.#isInDoubt = !isLink && !this.#lastSettled;
    if (this.#isInDoubt && this.#lastMade?.role === 'plain') this.#lastMade.role = 'returned';

    const claims = frame.claims?.hasReturnable ? frame.claims.returnable : undefined;
    if (claims && exit) handoverOf(exit).give(claims, exit === continuation ? this.source : undefined);
    if (claims && this.#firstSettled && this.#firstSettled !== exit)
      handoverOf(this.#firstSettled).giveFallbacks(claims);
    if (claims && own?.whole && !this.#firstSettled) handoverOf(own.whole).giveFallbacks(claims.filter(isHeld));
    if (isPending) this.#endWith(continuation, 0);
    else frame.end();
  }

  /** The step turns out to have ended its function, by resolving `promise` with `adopted`. */
  onAdoption(promise: object, adopted: PromiseInfo | undefined): void {
    const { frame } = this;
    const last = this.#lastMade;
    // Its last continuation was a callee's. If that has run already, it has taken the claims along.
    if (last?.isContinuation && last.resumes !== frame) return;
    if (last) last.resumes = undefined;
    const claims = frame.claims?.returnable ?? [];
    handoverOf(promise).give(claims);
    if (infoOf(promise)?.isSettled) return frame.end();
    this.#endWith(promise, adopted ? branchOf(adopted, frame) : 0);
    for (const claim of claims) claim.addFrame(frame);
  }

  /** Returns false if `suspension` could also be a callee's. */
  #suspend(suspension: PromiseInfo): boolean {
    const { awaited, previous } = suspension;
    const isPlain = awaited !== undefined && awaited === previous && !awaited.previous && !awaited.isContinuation;
    if (!isPlain || awaited.stream || awaited.role === 'for await')
      return new Trace(this.frame, this.begunAt, suspension).readSuspended();
    // The short way for the most common step, which makes one promise and awaits it.
    suspension.previous = suspension.awaited = undefined;
    suspension.resumes = this.frame;
    this.frame.waitFrom(awaited.reach);
    return true;
  }

  /** The function has returned, and ends when `promise` settles. */
  #endWith(promise: object, waitsFrom: number): void {
    ensureInfo(promise).body = this.frame;
    this.frame.returnPending(waitsFrom);
  }

  /**
   * This is the job that adopts an awaited thenable, and that has made no native promise. So the thenable is
   * Bluebird's or the like, and may wrap any call whose `then` has been called.
   */
  #onForeignPromise(adopter: PromiseInfo | undefined): void {
    addWrapperEdges(adopter);
    const { frame: waiter, serial } = this.frame.start;
    if (waiter && serial >= waiter.waitsFrom)
      waiter.waitFrom(Math.min(waiter.waitsFrom, waiter.work.thenFrom ?? Infinity));
  }
}

const isHeld = (claim: Claim) => claim.attempt.isHeld;
