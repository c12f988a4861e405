import type { Claim } from './claim';
import type { Edge, Frame, Position } from './frame';

/** What is known of one promise. A continuation is the promise that `await` or `then` makes for its callback. */
export class PromiseInfo implements Position {
  /** The function that made it, if that was followed. */
  frame: Frame | undefined;
  serial = 0;
  /** To wait for it is to wait for its maker's work from this serial on. 0 if its maker was not followed. */
  reach = 0;
  isSettled = false;
  /** Its maker's trace does not show the work behind it. */
  isOpaque = false;
  /** Returned by one of the library's calls, so settling it says nothing about the application's functions. */
  isInternal = false;
  /** The promise of `callee` in `return callee()`, where the callee goes on in its caller's frame. */
  isTailCall = false;

  isContinuation = false;
  /** The promise that a continuation hangs on, until it has run. */
  parent: object | undefined;
  /** Whether a continuation has one of its own, which makes it a link of a `then` chain. */
  isChained = false;
  /** The function that is suspended on this continuation. */
  resumes: Frame | undefined;

  /** The function that returned through it, and ends when it settles. */
  body: Frame | undefined;
  /** What its awaiters get. */
  returns: readonly Claim[] | undefined;
  /** What only its first awaiter gets. */
  fallbacks: readonly Claim[] | undefined;
  /** Returned by `detach`, so its awaiters get nothing. */
  isDetached = false;
  /** The edges to remove when it settles. */
  edges: (readonly [Frame, Edge])[] | undefined;

  // Used only while the step that made it is being read.
  awaited: PromiseInfo | undefined;
  enclosing: PromiseInfo | undefined;
  suspendedAt = -1;
}

class Stampable {
  constructor(target: object) {
    return target;
  }
}

/**
 * Keeps a private field on each promise. Unlike a property it is invisible to the application, and works on a frozen
 * promise; unlike a WeakMap it is fast. Most continuations need no more than their parent, so that is stored bare.
 */
export class Tag extends Stampable {
  #value: PromiseInfo | object | undefined;

  /** For a promise that has just been made. */
  static put(promise: object, value: PromiseInfo | object): void {
    // Not in the constructor, since a bundler may drop a `new` whose result is unused.
    new Tag(promise).#value = value;
  }

  static info(promise: object): PromiseInfo | undefined {
    return #value in promise && promise.#value instanceof PromiseInfo ? promise.#value : undefined;
  }

  /** Like `info`, but a continuation that has yet to run always has one. */
  static expand(promise: object): PromiseInfo | undefined {
    if (!(#value in promise)) return undefined;
    const value = promise.#value;
    if (value === undefined || value instanceof PromiseInfo) return value;
    const info = new PromiseInfo();
    info.isContinuation = true;
    info.parent = value;
    return (promise.#value = info);
  }

  static ensure(promise: object): PromiseInfo {
    return Tag.expand(promise) ?? Tag.replace(promise, new PromiseInfo());
  }

  static replace(promise: object, info: PromiseInfo): PromiseInfo {
    if (#value in promise) promise.#value = info;
    else Tag.put(promise, info);
    return info;
  }

  /** The parent of a continuation that is about to run. It is forgotten, or a long chain would keep all its links. */
  static takeParent(promise: object): object | undefined {
    if (!(#value in promise)) return undefined;
    const value = promise.#value;
    if (!(value instanceof PromiseInfo)) {
      promise.#value = undefined;
      return value;
    }
    const { parent } = value;
    value.parent = undefined;
    return parent;
  }
}
