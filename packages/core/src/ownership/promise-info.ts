import type { Certainty, Edge, Frame, Position } from './frame';
import { Handover } from './handover';
import type { OpenWork } from './open-work';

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
   * - `await`, `then`, `bluebird`: a continuation whose maker the stack has shown. The last is a `then` by Bluebird.
   * - `returned`: it is the last thing that its maker made before it ended, and so may be what that returned.
   * - `for await`: a turn of that loop over an array or the like, which hangs on one of its promises unseen.
   */
  role:
    | 'plain'
    | 'for await'
    | 'internal'
    | 'opaque'
    | 'tail call'
    | 'wrapper'
    | 'await'
    | 'then'
    | 'bluebird'
    | 'returned' = 'plain';

  /** It is known to be settled by hand, and so is not an async function's. */
  isDeferred = false;
  /** A stream has made it, or has started the work behind it. */
  stream: Certainty | undefined;
  /** The work of which it is a piece, until it settles. */
  countedIn: OpenWork | undefined;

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
  /** The promise that the step made before it. */
  previous: PromiseInfo | undefined;
  /** What a continuation hangs on. */
  awaited: PromiseInfo | undefined;
  /** The promise of the function that made it. */
  enclosing: PromiseInfo | undefined;
  /** For a function's own promise: where in the trace that function was suspended, and whether it has returned. */
  suspendedAt = -1;
  hasReturned = false;
}

/** Whether a continuation is a stream's own `await`. Nobody else has the promise of that function. */
export function isReadingAhead({ role, stream }: PromiseInfo): boolean {
  return role === 'await' && stream === 'surely';
}

const TAG = Symbol('relatch');

/**
 * One property is several times faster than a WeakMap or a private field. Outside followed code, a continuation is
 * tagged with only its parent, which may turn out to have claims for it.
 */
type Tagged = object & { [TAG]?: PromiseInfo | object; then?: unknown };

/** For a promise that has just been made. */
export function tag(promise: Tagged, value: PromiseInfo | object): void {
  promise[TAG] = value;
}

/** For a promise that the application may have frozen. An error in a hook would end the process. */
export function retag(promise: Tagged, value: PromiseInfo | undefined): void {
  try {
    promise[TAG] = value;
  } catch {}
}

export function tagOf(promise: Tagged): PromiseInfo | object | undefined {
  return promise[TAG];
}

export function isInfo(value: object | undefined): value is PromiseInfo {
  return value !== undefined && value.constructor === PromiseInfo;
}

export function infoOf(promise: Tagged): PromiseInfo | undefined {
  const value = promise[TAG];
  return isInfo(value) ? value : undefined;
}

/** Like `infoOf`, but a continuation that has yet to run always has one. */
export function fullInfoOf(promise: Tagged): PromiseInfo | undefined {
  const value = promise[TAG];
  if (value === undefined || isInfo(value)) return value;
  const info = new PromiseInfo();
  info.isContinuation = true;
  info.parent = value;
  retag(promise, info);
  return info;
}

export function ensureInfo(promise: Tagged): PromiseInfo {
  const info = fullInfoOf(promise) ?? new PromiseInfo();
  retag(promise, info);
  return info;
}

export function handoverOf(promise: Tagged): Handover {
  return (ensureInfo(promise).handover ??= new Handover());
}
