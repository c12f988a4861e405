import type { Edge, Frame, Position } from './frame';
import { Handover } from './handover';

/** What is known of one promise. A continuation is the promise that `await` or `then` makes for its callback. */
export class PromiseInfo implements Position {
  /** The function that made it, if that was followed. */
  frame: Frame | undefined;
  serial = 0;
  /** To wait for it is to wait for its maker's work from this serial on. 0 if any work may be behind it. */
  reach = 0;
  isSettled = false;
  /**
   * - `internal`: one of the library's calls returned it, so settling it says nothing of the application's functions.
   * - `opaque`: it stands for a call whose promises are not in its maker's trace.
   * - `tail call`: it is the promise of `callee` in `return callee()`, which goes on in its caller's frame.
   * - `wrapper`: it looks like a continuation, but is thought to be what `await` puts around a thenable.
   * - `returned`: it is the last thing that its maker made before it ended, and so may be what that returned.
   */
  role: 'plain' | 'internal' | 'opaque' | 'tail call' | 'wrapper' | 'returned' = 'plain';

  isContinuation = false;
  /** The promise that a continuation hangs on, until it has run. */
  parent: object | undefined;
  /** Whether a continuation has one of its own. That makes it a link of a `then` chain, and no `await`. */
  isChained = false;
  /** The function that is suspended on this continuation. */
  resumes: Frame | undefined;
  /** The function that returned through it, and ends when it settles. */
  body: Frame | undefined;
  handover: Handover | undefined;
  /** For a continuation that `Promise.all` or the like has made: the promise of the whole. */
  whole: object | undefined;
  /** The edges to remove when it settles. */
  edges: (readonly [Frame, Edge])[] | undefined;

  // Used only while the step that made it is being read.
  /** What a continuation hangs on. */
  awaited: PromiseInfo | undefined;
  /** The promise of the function that made it. */
  enclosing: PromiseInfo | undefined;
  /** For a function's own promise: where in the trace that function was suspended, and whether it has returned. */
  suspendedAt = -1;
  hasReturned = false;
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

export function handoverOf(promise: Tagged): Handover {
  return (ensureInfo(promise).handover ??= new Handover());
}
