// Reads the promises that one step made, in order, to learn which functions it called and what each waits for.
//
// Hooks do not say which function a continuation belongs to. But an async function makes its own promise first, and a
// continuation last, so the two enclose its work like brackets:
//
//     await outer();      outer's promise  [ inner's promise  [ a query, await ]  await ]  await
//
// A `Promise` executor looks the same, and `then` looks like `await`. Each doubt is settled in favour of "awaited".
import { Frame, type Position } from './frame';
import type { PromiseInfo } from './promise-info';

export class Trace {
  readonly items: PromiseInfo[] = [];

  constructor(
    readonly frame: Frame,
    /** Greater than every serial before the step, and less than all in it. */
    readonly begunAt: number,
  ) {}

  has(info: PromiseInfo): boolean {
    return info.serial > this.begunAt && info.frame === this.frame;
  }

  /** Takes the function's own promise out, since that is its caller's work. */
  omit(own: PromiseInfo): void {
    own.isOpaque = true;
    for (const item of this.items) if (item.awaited === own) item.awaited = undefined;
  }

  /**
   * Gives each callee a frame, and each promise to the function that made it. If `isSuspended`, the last continuation
   * is the step's own. Returns false if that could also be a callee's, in which case the function may have returned.
   */
  read(isSuspended: boolean): boolean {
    const { items, frame } = this;
    const last = items.length - 1;
    if (isSuspended && this.#readPlainAwait()) return true;
    const isBracketed = this.#findSuspensions(isSuspended ? last : -1);
    const suspension = isSuspended ? items[last] : undefined;
    const isCertain = suspension !== undefined && suspension.enclosing === undefined && this.#awaitsLastCall(last);
    if (suspension?.enclosing) suspension.enclosing.isTailCall = true;
    const waitsFrom = suspension ? this.#waitsFrom(0, last) : 0;
    if (isBracketed) this.#makeFrames();
    this.#finish(suspension);
    if (suspension) {
      suspension.resumes = frame;
      frame.waitFrom(waitsFrom);
    }
    return isCertain;
  }

  /** The short way for the most common step, which makes one promise and awaits it. */
  #readPlainAwait(): boolean {
    const { items, frame } = this;
    if (items.length !== 2) return false;
    const promise = items[0] as PromiseInfo;
    const suspension = items[1] as PromiseInfo;
    if (suspension.awaited !== promise || promise.isContinuation) return false;
    suspension.awaited = undefined;
    suspension.resumes = frame;
    frame.waitFrom(promise.serial);
    return true;
  }

  /** A function is suspended on the last continuation that hangs on a promise which it made. */
  #findSuspensions(own: number): boolean {
    const { items } = this;
    let running: PromiseInfo | undefined;
    let isAnyFound = false;
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as PromiseInfo;
      if (!item.isContinuation) {
        item.enclosing = running;
        if (!item.isSettled && !item.isOpaque) running = item;
        continue;
      }
      const maker = (item.enclosing = item.awaited && this.has(item.awaited) ? item.awaited.enclosing : running);
      running = maker?.enclosing;
      if (!maker || index === own) continue;
      maker.suspendedAt = index;
      isAnyFound = true;
    }
    return isAnyFound;
  }

  /** True for `await callee()`, and false for the last continuation of `Promise.all`, which is made after its promise. */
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
    // A promise that was made outside could be settled by any of its work.
    if (!suspension.awaited?.reach) return 0;
    let from = this.#reachOf(suspension);
    for (let index = suspendedAt - 1; index >= first; index--) {
      const item = this.items[index] as PromiseInfo;
      if (item.serial < from) break;
      from = Math.min(from, this.#reachOf(item));
    }
    return from;
  }

  /** The oldest work of the step's function that `item` stands for, or hangs on directly. */
  #reachOf({ awaited, serial }: PromiseInfo): number {
    if (!awaited?.reach) return serial;
    if (this.has(awaited)) return awaited.serial;
    return awaited.isSettled ? serial : branchOf(awaited, this.frame);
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
      const callee = new Frame(item);
      callee.waitsFrom = waits[index] as number;
      (items[item.suspendedAt] as PromiseInfo).resumes = callee;
      callers.push({ frame: callee, until: item.suspendedAt });
    }
  }

  /** Works out each promise's reach, for later steps that wait for it, and lets go of what only reading needed. */
  #finish(suspension: PromiseInfo | undefined): void {
    const { items, frame } = this;
    let oldest: PromiseInfo | undefined;
    let oldestReach = Infinity;
    for (let index = items.length - 1; index >= 0; index--) {
      const item = items[index] as PromiseInfo;
      const { awaited } = item;
      if (awaited?.reach && !awaited.isSettled && item !== suspension) {
        if (!oldest || awaited.serial < oldest.serial) oldest = awaited;
        oldestReach = Math.min(oldestReach, awaited.reach);
        if (!item.resumes) frame.tappedFrom = Math.min(frame.tappedFrom, branchOf(awaited, frame));
      }
      item.reach = Math.min(item.serial, oldestReach);
      item.awaited = oldest;
    }
    // Forwards, since the promise that an item hangs on has a reach of its own.
    for (const item of items) {
      if (item.awaited) item.reach = Math.min(item.reach, item.awaited.reach);
      item.awaited = item.enclosing = undefined;
    }
  }
}

/** The serial at which `frame` started the work that made `promise`, through any callees. */
export function branchOf(promise: PromiseInfo, frame: Frame): number {
  let at: Position = promise;
  while (at.frame && at.frame !== frame) at = at.frame.start;
  return at.frame ? Math.min(at.serial, promise.reach) : promise.reach;
}
