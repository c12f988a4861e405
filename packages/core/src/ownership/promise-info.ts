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

const TAG = Symbol('relatch');

/** A property is several times faster than a WeakMap or a private field. Most continuations store only their parent. */
type Tagged = object & { [TAG]?: PromiseInfo | object; then?: unknown };

export function tag(promise: Tagged, value: PromiseInfo | object | undefined): void {
  try {
    promise[TAG] = value;
  } catch {
    // The application has frozen it, and an error in a hook would end the process.
  }
}

export function infoOf(promise: Tagged): PromiseInfo | undefined {
  const value = promise[TAG];
  return value !== undefined && value instanceof PromiseInfo ? value : undefined;
}

/** Like `infoOf`, but a continuation that has yet to run always has one. */
export function fullInfoOf(promise: Tagged): PromiseInfo | undefined {
  const value = promise[TAG];
  if (value === undefined || value instanceof PromiseInfo) return value;
  const info = new PromiseInfo();
  info.isContinuation = true;
  info.parent = value;
  tag(promise, info);
  return info;
}

export function ensureInfo(promise: Tagged): PromiseInfo {
  const info = fullInfoOf(promise) ?? new PromiseInfo();
  tag(promise, info);
  return info;
}

/** The parent of a continuation that is about to run. It is forgotten, or a long chain would keep all its links. */
export function takeParent(promise: Tagged): object | undefined {
  const value = promise[TAG];
  if (value === undefined) return undefined;
  if (!(value instanceof PromiseInfo)) {
    tag(promise, undefined);
    return value;
  }
  const { parent } = value;
  value.parent = undefined;
  return parent;
}
