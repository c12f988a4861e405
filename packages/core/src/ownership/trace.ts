// Reads the promises that one step made, in order, to learn which functions it called and what each waits for.
//
// Hooks do not say which function a continuation belongs to. But an async function makes its own promise first, and a
// continuation last, so the two enclose its work like brackets:
//
//     await outer();      outer's promise  [ inner's promise  [ a query, await ]  await ]  await
//
// A `Promise` executor looks the same, and `then` looks like `await`. Each doubt is settled in favour of "awaited".
import { addBlindEdges, addEdge } from './edges';
import { Frame, type Position } from './frame';
import { isReadingAhead, type PromiseInfo } from './promise-info';

export class Trace {
  readonly items: PromiseInfo[] = [];
  /** Where the latest continuation is that is known to be an `await`. */
  #lastAwait = -1;

  constructor(
    private readonly frame: Frame,
    /** Greater than every serial before the step, and less than all in it. */
    private readonly begunAt: number,
    /** The last promise that the step made, which leads to the others. */
    last: PromiseInfo | undefined,
  ) {
    for (let item = last; item; item = item.previous) this.items.push(item);
    this.items.reverse();
  }

  /** For a step that ended its function: gives each callee a frame, and each promise to the function that made it. */
  read(returned: PromiseInfo | undefined): void {
    const hasCallees = this.#findSuspensions(-1);
    if (returned && this.#has(returned)) this.#giveStrayAwait(returned);
    if (hasCallees) this.#makeFrames();
    this.#findReaches(undefined);
  }

  /**
   * The same for a step whose function is suspended on the last continuation. Returns false if that could also be a
   * callee's, in which case the function may have returned.
   */
  readSuspended(): boolean {
    const { items, frame } = this;
    const last = items.length - 1;
    const suspension = items[last] as PromiseInfo;
    const { awaited } = suspension;
    suspension.resumes = frame;
    if (suspension.role === 'then') frame.stream ??= suspension.stream;
    // Around a thenable, `await` puts a promise that looks like a continuation on the function's own.
    if (awaited?.awaited === frame.start) awaited.awaited = undefined;
    const hasCallees = this.#findSuspensions(last);
    const callee = suspension.enclosing;
    const isCertain = !callee && this.#awaitsLastCall(last);
    if (callee) callee.role = 'tail call';
    frame.waitFrom(this.#waitsFrom(0, last));
    if (hasCallees) this.#makeFrames();
    this.#findReaches(suspension);
    return isCertain;
  }

  #has(info: PromiseInfo): boolean {
    return info.serial > this.begunAt && info.frame === this.frame;
  }

  /** A callee is suspended on the last continuation that hangs on a promise which it made. `own` is not a callee's. */
  #findSuspensions(own: number): boolean {
    const { items } = this;
    let running: PromiseInfo | undefined;
    let isAnyFound = false;
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as PromiseInfo;
      const awaited = item.awaited && this.#has(item.awaited) ? item.awaited : undefined;
      if (!item.isContinuation) {
        item.enclosing = running;
        if (!item.isSettled && item.role === 'plain' && !(item.isDeferred && item.stream)) running = item;
      } else if (awaited && index + 1 !== own && this.#isWrapper(index, awaited)) {
        item.role = 'wrapper';
        item.awaited = undefined;
        item.enclosing = awaited;
      } else {
        // A call has returned by the time that anything hangs on its promise.
        if (awaited && !awaited.hasReturned) this.#giveStrayAwait(awaited);
        if (awaited) awaited.hasReturned = true;
        if (item.role === 'await' && index !== own) this.#lastAwait = index;
        let maker = awaited ? awaited.enclosing : running;
        // The promise has got out of a function that can do no more in this step.
        if (maker && this.#isAtAwait(maker)) maker = running;
        while (maker && (maker.hasReturned || (maker.isDeferred && awaited?.role === 'for await')))
          maker = maker.enclosing;
        item.enclosing = maker;
        running = maker?.enclosing;
        if (maker && index !== own) maker.suspendedAt = index;
        isAnyFound ||= maker !== undefined && index !== own;
      }
    }
    return isAnyFound;
  }

  #isAtAwait(callee: PromiseInfo): boolean {
    return callee.suspendedAt >= 0 && this.items[callee.suspendedAt]?.role === 'await';
  }

  /**
   * In `job().catch(log); await work()`, the `catch` seems to suspend the callee, and the `await` its caller. If the
   * callee's promise is then used, the caller is still running, so that `await` was the callee's.
   */
  #giveStrayAwait(callee: PromiseInfo): void {
    const index = this.#lastAwait;
    if (callee.suspendedAt < 0 || index <= callee.suspendedAt || this.#isAtAwait(callee)) return;
    const { enclosing } = this.items[index] as PromiseInfo;
    if (enclosing && enclosing.serial > callee.serial) return;
    if (enclosing?.suspendedAt === index) enclosing.suspendedAt = -1;
    callee.suspendedAt = index;
    this.#lastAwait = -1;
  }

  /**
   * `await thenable` in a callee looks like `await promise.then(…)` in its caller. But then the caller would be
   * suspended, and the next thing in the trace would be an `await` of the caller's promise.
   */
  #isWrapper(index: number, parent: PromiseInfo): boolean {
    const [item, next, following] = [this.items[index], this.items[index + 1], this.items[index + 2]];
    const isRunning = !parent.isContinuation && !parent.isSettled && parent.role === 'plain' && parent.suspendedAt < 0;
    if (!isRunning || parent.hasReturned || !next || next.awaited !== item || next.isChained) return false;
    return !following?.isContinuation || following.awaited === parent;
  }

  /** True for `await callee()`. False if a newer promise came between the two, as that of `Promise.all` does. */
  #awaitsLastCall(last: number): boolean {
    const { awaited } = this.items[last] as PromiseInfo;
    for (let index = last - 1; index >= 0; index--) {
      const item = this.items[index] as PromiseInfo;
      if (item === awaited) return true;
      if (!item.isContinuation && !item.enclosing) return false;
    }
    return true;
  }

  /**
   * A function that is suspended on X waits for what it started since X was made. It also waits for older work if a
   * continuation made since then hangs on that, as in `Promise.all`.
   */
  #waitsFrom(first: number, suspendedAt: number): number {
    const suspension = this.items[suspendedAt] as PromiseInfo;
    const { awaited } = suspension;
    // A promise from outside could be settled by any of its work. The others are not known to be suspensions at all.
    if (!awaited?.reach || awaited.role === 'wrapper' || suspension.isChained) return 0;
    let from = this.#oldestBehind(suspension, first);
    for (let index = suspendedAt - 1; index >= first; index--) {
      const item = this.items[index] as PromiseInfo;
      if (item.serial < from) break;
      from = Math.min(from, this.#oldestBehind(item, first));
    }
    return from;
  }

  /** The serial of the work that `item` hangs on directly, or else its own. */
  #oldestBehind({ awaited, serial }: PromiseInfo, first: number): number {
    if (!awaited?.reach) return serial;
    if (this.#has(awaited)) return this.#callOf(awaited, first).serial;
    return awaited.isSettled ? serial : branchOf(awaited, this.frame);
  }

  /** The outermost call since `first` that `promise` has got out of, or else itself. */
  #callOf(promise: PromiseInfo, first: number): PromiseInfo {
    const { serial } = this.items[first] as PromiseInfo;
    let call = promise;
    for (let maker = promise.enclosing; maker && maker.serial >= serial; maker = maker.enclosing)
      if (maker.suspendedAt >= 0) call = maker;
    return call;
  }

  #makeFrames(): void {
    const { items } = this;
    const callers: { frame: Frame; until: number }[] = [];
    const waits = items.map((item, index) => (item.suspendedAt < 0 ? 0 : this.#waitsFrom(index + 1, item.suspendedAt)));
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as PromiseInfo;
      while ((callers.at(-1)?.until ?? Infinity) < index) callers.pop();
      item.frame = callers.at(-1)?.frame ?? this.frame;
      if (item.suspendedAt < 0) continue;
      const suspension = items[item.suspendedAt] as PromiseInfo;
      const callee = isReadingAhead(suspension) ? new Frame(item) : item.frame.addCallee(item);
      callee.waitsFrom = waits[index] as number;
      suspension.resumes = callee;
      callee.stream ??= suspension.stream;
      callers.push({ frame: callee, until: item.suspendedAt });
    }
  }

  /**
   * Works out each promise's reach, for later steps that wait for it: any continuation that was made after it may be
   * its way of waiting. Then lets go of what only reading needed.
   */
  #findReaches(suspension: PromiseInfo | undefined): void {
    const { items } = this;
    const oldestAfter: (PromiseInfo | undefined)[] = [];
    let oldest: PromiseInfo | undefined;
    let oldestReach = Infinity;
    for (let index = items.length - 1; index >= 0; index--) {
      const item = items[index] as PromiseInfo;
      const { awaited } = item;
      if (awaited?.reach && !awaited.isSettled && item !== suspension) {
        if (!oldest || awaited.serial < oldest.serial) oldest = awaited;
        oldestReach = Math.min(oldestReach, awaited.reach);
        const maker = item.frame as Frame;
        if (item.role === 'bluebird') noteWrapped(awaited);
        const isLoneThen = !item.resumes && !item.isChained && !awaited.isContinuation;
        if (isLoneThen) maker.work.thenFrom = Math.min(maker.work.thenFrom ?? Infinity, branchOf(awaited, maker));
      }
      item.reach = Math.min(item.reach, oldestReach);
      oldestAfter.push(oldest);
    }
    // Forwards, since the promise that one hangs on has a reach of its own.
    for (const item of items) {
      item.reach = Math.min(item.reach, oldestAfter.pop()?.reach ?? Infinity);
      this.#noteOpenWork(item);
      item.previous = item.awaited = item.enclosing = undefined;
    }
  }

  #noteOpenWork(item: PromiseInfo): void {
    const { awaited } = item;
    const frame = item.frame as Frame;
    // A promise has got out of the callee that made it, which may not be waiting for it.
    if (awaited && !awaited.isSettled && awaited.frame !== frame && awaited.serial > this.begunAt)
      addEdge(awaited, item, frame.start);
    if (item.isSettled || item.resumes) return;
    if (item.role === 'for await' || item.stream === 'surely') addBlindEdges(item);
    // A callee that has a frame is counted by that.
    if (item.suspendedAt >= 0 || item.role === 'for await' || item.role === 'opaque' || item.role === 'tail call')
      return;
    (item.countedIn = frame.work).open(item.serial);
  }
}

/** The serial at which `frame` started the work behind `promise`, through any callees. */
export function branchOf(promise: PromiseInfo, frame: Frame): number {
  let at: Position = promise;
  while (at.frame && at.frame !== frame) at = at.frame.start;
  return at.frame ? Math.min(at.serial, promise.reach) : promise.reach;
}

function noteWrapped({ frame, reach }: PromiseInfo): void {
  if (frame) frame.work.wrappedFrom = Math.min(frame.work.wrappedFrom ?? Infinity, reach);
}
