import type { Claim } from './claim';
import { endTurn, openTurn } from './for-await';
import { type Frame, nextSerial, Work } from './frame';
import type { Handover } from './handover';
import { Recorder } from './recorder';
import { readStack, type Sites } from './stack';
import { ensureWork, handoverOf } from './tags';

/** Its `step` is the one that is running, if its function is followed. */
export const running: { step: Step | undefined } = { step: undefined };

/**
 * One synchronous run of a function's code, up to its next `await` or its end. It sends the function's claims on.
 *
 * A method that may need `sites` returns `undefined` without them. The hook then reads the stack itself and calls it
 * again, since a reading pays for each function that is running, Relatch's too.
 */
export class Step {
  /** Greater than every serial before the step, and less than all in it. */
  readonly serial = nextSerial();
  /** Its function is async and has just been called, so the next promise is this, its own. */
  ownPromise: Work | undefined;
  hasContinuation = false;
  /** Whether its function has claims, and may have ended by resolving its promise with another. See `probe.ts`. */
  isInDoubt = false;
  /** The continuation on which it has left its function. */
  suspension: Work | undefined;
  #recorder: Recorder | undefined;
  #last: Work | undefined;
  #isJobSettled = false;
  /** The first and the last promise from before the step that it has settled. */
  #firstSettled: object | undefined;
  #lastSettled: object | undefined;
  /** Where its function's claims went, if that has ended. */
  #given: Handover | undefined;

  constructor(
    readonly frame: Frame,
    /** The continuation that is running, if any, and what that had its claims from. */
    private readonly job?: object,
    private readonly jobWork?: Work,
    private readonly source?: Handover,
  ) {}

  /** A promise that hangs on no other. */
  addPromise(promise: object, sites?: Sites): Work | undefined {
    const own = this.ownPromise;
    this.ownPromise = undefined;
    if (own) return own;
    const recorder = this.#begin();
    if (!recorder) return (this.#last = new Work(this.frame));
    return sites && (this.#last = recorder.addPromise(promise, this.#last, sites));
  }

  addContinuation(parent: object, awaited: Work | undefined, sites?: Sites): Work | undefined {
    const recorder = this.#begin();
    const work = recorder
      ? recorder.addContinuation(awaited, this.#last, sites)
      : this.frame.suspendOn(new Work(this.frame));
    if (!work) return undefined;
    work.isContinuation = this.hasContinuation = true;
    work.parent = parent;
    return (this.#last = work);
  }

  addTimer(sites?: Sites): Work | undefined {
    const recorder = this.#begin();
    const timer = recorder ? sites && recorder.addTimer(sites) : new Work(this.frame);
    return timer && (this.#last = timer);
  }

  /** For a timer that runs no job. Returns whether it is taken for that of the promise which was made just before. */
  addIdleTimer(isSleep: boolean): boolean {
    const [last, recorder] = [this.#last, this.#recorder];
    if (!recorder || !last?.manual || !(last === recorder.reply || (isSleep && !last.manual.isDeferred))) return false;
    last.manual.isBare = false;
    recorder.reply = last;
    return true;
  }

  /** I/O with a callback. If an executor starts it, that is what settles its promise. */
  addRequest(hook: Function): void {
    if (this.#last?.manual?.isBare) this.#recorder?.addCall(readStack(hook));
  }

  /**
   * One of Relatch's own calls. If it is the first thing in the step, no async callee can have made it. A compiled one or a
   * callback can, which matters only for a call that asks for a lock.
   */
  addLibraryCall(hook: Function, asksForLock = false): Work {
    this.#lastSettled = undefined;
    const recorder = this.#last || asksForLock ? this.#begin() : undefined;
    return (this.#last = recorder?.addCall(readStack(hook)) ?? new Work(this.frame, this.serial));
  }

  get #hasStarted(): boolean {
    return this.#last !== undefined;
  }

  /**
   * Whatever a step starts shows that its function has neither returned nor been suspended. Gives a recorder only if
   * it matters who starts it. Otherwise all is taken for the function's own, and the stack is not read.
   */
  #begin(): Recorder | undefined {
    const { frame } = this;
    frame.awaits = this.#lastSettled = undefined;
    if (frame.isOpaque || !(frame.isInHold || frame.claims?.hasReturnable)) return undefined;
    return (this.#recorder ??= new Recorder(frame, this.serial));
  }

  /** Returns whether `promise` may be its function's own, though that may yet return one that it has made. */
  noteSettled(promise: object, work: Work | undefined): boolean {
    this.#isJobSettled ||= promise === this.job;
    if (promise === this.job || work?.isInternal) return false;
    this.frame.awaits = this.#lastSettled = undefined;
    if (work !== undefined && work.serial > this.serial) return false;
    this.#firstSettled ??= promise;
    this.#lastSettled = promise;
    return this.#hasStarted;
  }

  /**
   * The last thing that a step does says where its function went, and so where its claims go.
   *
   *     It is a link of a `then` chain       on down the chain
   *     It made a continuation               nowhere: the function is suspended there
   *     It settled an older promise          to that promise's awaiters: the function has returned
   *     Anything else                        to the running continuation, unless it has returned a promise
   */
  end(): void {
    const { frame, job } = this;
    if (openTurn) endTurn();
    const exit = this.#lastSettled;
    if (frame.kind === 'async') return frame.hasEnded ? this.#handOver(exit) : undefined;
    // The callback of `then` may return a promise. The continuation of an `await` never does.
    const isPending = job !== undefined && !this.#isJobSettled;
    const isLink = isPending || this.jobWork?.isChained === true;
    // Without claims, it may as well go on as a new frame.
    this.suspension = isLink || !frame.claims ? undefined : frame.awaits;
    this.isInDoubt &&= this.suspension ? this.#recorder?.isAtAwait === false : !isLink && (!exit || this.#hasStarted);
    if (this.suspension) return;
    this.#handOver(isLink ? job : (exit ?? job));
    if (isPending) frame.endWith(ensureWork(job));
    else frame.end();
  }

  #handOver(exit: object | undefined): void {
    const { frame, job } = this;
    if (!frame.claims?.hasReturnable) return;
    const claims = frame.claims.returnable;
    const first = this.#firstSettled;
    const whole = this.jobWork?.whole;
    if (exit) (this.#given = handoverOf(exit)).give(claims, exit === job ? this.source : undefined);
    if (first && first !== exit) handoverOf(first).giveFallbacks(claims);
    if (whole && !first) handoverOf(whole).giveFallbacks(claims.filter(isHeld));
    if (this.#recorder?.hasOneCall) frame.successorsFrom = this.serial;
  }

  /**
   * Its function turns out to have returned a promise, so the one that it settled last was a stranger's. That one's
   * awaiters are among `since`, the steps that have run meanwhile, and each may have handed the claims on once. They
   * get fallbacks instead, which `noteReturned` withdraws.
   */
  takeBack(since: readonly Step[]): void {
    const given = this.#given;
    if (!given || !this.#lastSettled) return;
    const woken = since.filter(({ source }) => source === given);
    for (const claim of this.frame.claims?.returnable ?? []) {
      const fallback = claim.makeFallback();
      given.replace(claim, fallback);
      for (const step of woken) {
        step.frame.claims?.replace(claim, fallback);
        step.#given?.replace(claim, fallback);
      }
    }
  }
}

/** `frame` turns out to have ended by resolving `promise` with another. */
export function noteReturned(frame: Frame, promise: object): void {
  if (frame.awaits && frame.kind === 'async') giveToCaller(frame.awaits, frame);
  const claims = frame.claims?.returnable ?? [];
  const work = ensureWork(promise);
  for (const claim of claims) claim.withdrawFallbacks();
  if (claims.length > 0) handoverOf(promise).give(claims);
  if (work.isSettled) return frame.end();
  frame.endWith(work);
  for (const claim of claims) claim.addFrame(frame);
}

/**
 * `continuation` was taken for an `await` of `callee` with no reading, but no hook shows a return. If the caller has made
 * none since, it is the caller's, as in `cache.load(); await cache.pending`.
 */
function giveToCaller(continuation: Work, callee: Frame): void {
  for (let { start } = callee; start.frame && start.stepSerial === continuation.stepSerial; start = start.frame.start) {
    const caller = start.frame;
    if (caller.kind !== 'async') continue;
    if (!caller.hasEnded && (caller.awaits?.serial ?? 0) < continuation.serial) caller.suspendOn(continuation);
    return;
  }
}

const isHeld = (claim: Claim) => claim.attempt.isHeld;
