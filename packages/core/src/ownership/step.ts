import { type Frame, nextSerial, type Position } from './frame';
import { ensureInfo, infoOf, PromiseInfo } from './promise-info';
import { branchOf, Trace } from './trace';

/** One synchronous run of a function's code, up to its next `await` or its end. */
export class Step {
  readonly trace: Trace;
  /** Whether the function may have ended by resolving its promise with another, for which no hook fires. */
  isInDoubt = false;
  isProbed = false;
  #isOwnSettled = false;
  #lastMade: PromiseInfo | undefined;
  /** Promises from before the step that it settled: the first, and the last if nothing came after it. */
  #firstSettled: object | undefined;
  #lastSettled: object | undefined;

  constructor(
    readonly frame: Frame,
    /** The continuation that is running, if any. */
    private readonly continuation?: object,
    /** For the job that adopts the promise which a function returned: that function. */
    private readonly returner?: Frame,
  ) {
    this.trace = new Trace(frame, nextSerial());
  }

  /** Notes a promise that the step has made. */
  addPromise(): PromiseInfo {
    const info = new PromiseInfo();
    info.frame = this.frame;
    info.serial = nextSerial();
    info.reach = info.serial;
    this.trace.items.push((this.#lastMade = info));
    this.#lastSettled = undefined;
    return info;
  }

  /** Notes a call whose work happens outside this step. */
  addOpaque(): PromiseInfo {
    const info = this.addPromise();
    info.isOpaque = true;
    return info;
  }

  /** Notes a continuation that the step has hung on `parent`. */
  addContinuation(parent: object, awaited: PromiseInfo | undefined): PromiseInfo {
    const info = this.addPromise();
    info.isContinuation = true;
    info.parent = parent;
    // `await` wraps a foreign thenable in a promise, and names the function's own promise as its parent.
    if (!awaited || awaited === this.frame.start) return info;
    info.awaited = awaited;
    if (awaited.frame !== this.frame && !awaited.isSettled && !awaited.isTailCall) addEdge(awaited, info, this.frame.start);
    return info;
  }

  noteSettled(promise: object, info: PromiseInfo | undefined): void {
    if (promise === this.continuation) this.#isOwnSettled = true;
    else if (info && this.trace.has(info)) this.#lastMade = this.#lastSettled = undefined;
    else if (!info?.isInternal) {
      this.#firstSettled ??= promise;
      this.#lastSettled = promise;
      this.#lastMade = undefined;
    }
  }

  /** The last thing that a step does says where its function went. */
  end(): void {
    const { frame, trace, continuation, returner } = this;
    const adopted = returner?.hasReturned && !returner.hasEnded ? trace.items[0]?.awaited : undefined;
    if (returner && adopted?.reach) returner.waitFrom(branchOf(adopted, returner));

    const isChained = continuation !== undefined && infoOf(continuation)?.isChained === true;
    // The callback of `then` may return a promise. An async function's continuation never does.
    const isPending = continuation !== undefined && !this.#isOwnSettled;
    if (!isChained && !isPending && this.#lastMade?.isContinuation) {
      this.isInDoubt = !trace.read(true);
      return;
    }
    if (isPending && trace.items.length === 0) this.#onForeignPromise();
    trace.read(false);
    const exit = isChained || isPending ? continuation : (this.#lastSettled ?? continuation);
    if (this.#firstSettled && this.#firstSettled !== exit && frame.claims?.hasReturnable) {
      ensureInfo(this.#firstSettled).fallbacks = frame.claims.returnable.map((claim) => claim.makeFallback());
    }
    if (exit) this.#returnThrough(exit, isPending);
    else frame.end();
    this.isInDoubt = !isChained && !isPending && !this.#lastSettled;
  }

  /** The step turns out to have ended its function, by resolving `promise` with another. */
  onAdoption(promise: object): void {
    const last = this.trace.items.at(-1);
    // Its last continuation was a callee's. If that has run already, it has taken the claims along.
    if (last?.isContinuation && this.#lastMade && last.resumes !== this.frame) return;
    if (last?.resumes === this.frame) last.resumes = undefined;
    this.#returnThrough(promise, !infoOf(promise)?.isSettled);
  }

  /**
   * The job that adopts an awaited thenable has made no native promise, so the thenable is Bluebird's or the like. It
   * may stand for any work whose `then` it could have called.
   */
  #onForeignPromise(): void {
    const { frame: waiter, serial } = this.frame.start;
    if (waiter && serial >= waiter.waitsFrom) waiter.waitFrom(Math.min(waiter.waitsFrom, waiter.tappedFrom));
  }

  /** Gives the function's claims to the awaiters of `promise`. It ends when that has settled. */
  #returnThrough(promise: object, isPending: boolean): void {
    const { frame } = this;
    const claims = frame.claims?.hasReturnable ? frame.claims.returnable : undefined;
    if (!claims && !isPending) return frame.end();
    const info = ensureInfo(promise);
    if (claims) info.returns = info.returns?.concat(claims) ?? claims;
    if (!isPending) return frame.end();
    info.body = frame;
    frame.hasReturned = true;
    frame.hasEnded = false;
    frame.waitFrom(0);
    for (const claim of claims ?? []) if (!claim.frames.includes(frame)) claim.addFrame(frame);
  }
}

/** Notes that `waiter` waits for a promise of another function, which may have left that work behind. */
function addEdge(promise: PromiseInfo, waiter: PromiseInfo, waiterStart: Position): void {
  let [frame, from] = [promise.frame, promise.reach];
  for (; frame?.hasEnded; frame = frame.start.frame) from = Math.min(from, frame.start.serial);
  // Whenever such a waiter is awaited, so is all that began after it.
  if (!frame || (waiterStart.frame === frame && waiterStart.serial <= from)) return;
  const edge = { from, waiter };
  frame.addEdge(edge);
  (promise.edges ??= []).push([frame, edge]);
}
