// Carries a task's claims along its promise continuations, and nowhere else.
//
// AsyncLocalStorage cannot do this for a bare `await lock.lock()`: `enterWith` would also reach the caller's
// siblings. Promise hooks see exactly who waits on the promise that `lock()` returned.
import { AsyncLocalStorage } from 'node:async_hooks';
import { promiseHooks } from 'node:v8';
import { type Claim, type Context, extend } from './claims';

const CONTEXT = Symbol('relatch.context');
const BESTOWS = Symbol('relatch.bestows');

interface Tagged extends Promise<unknown> {
  [CONTEXT]?: Context;
  [BESTOWS]?: readonly Claim[];
}

/** Whether `await lock.lock()` makes the task an owner. Bun has no promise hooks, so there only callbacks do. */
export const followsAwait = process.versions.bun === undefined;
const callbackScope = followsAwait ? undefined : new AsyncLocalStorage<Context>();

let current: Context;
let users = 0;
let removeHooks: Function | undefined;

function init(promise: Tagged, parent: Tagged | undefined): void {
  const claims = parent?.[BESTOWS];
  if (claims?.[0]?.isOpen) {
    // The claims go down the chain, so that `lock().then(work).finally(unlock)` is one task.
    promise[BESTOWS] = claims;
  }
  const context = claims ? claims.reduce(extend, current) : current;
  if (context) promise[CONTEXT] = context;
}

function before(promise: Tagged): void {
  current = promise[CONTEXT];
}

function after(): void {
  current = undefined;
}

/** Turns the hooks on until every caller has called the returned function. */
export function followTasks(): () => void {
  if (users++ === 0 && followsAwait) removeHooks = promiseHooks.createHook({ init, before, after });
  return () => {
    if (--users > 0) return;
    removeHooks?.();
    current = undefined;
  };
}

export function currentContext(): Context {
  return callbackScope ? callbackScope.getStore() : current;
}

/** Runs `fn`, and all that it calls or awaits, in `context`. */
export function runInContext<T>(context: Context, fn: () => T): T {
  if (callbackScope) return callbackScope.run(context, fn);
  const previous = current;
  current = context;
  try {
    return fn();
  } finally {
    current = previous;
  }
}

/** Gives `claims` to whoever awaits this very promise. Wrapping it in an `async` function would lose them. */
export function bestow<T>(promise: Promise<T>, claims: readonly Claim[]): Promise<T> {
  (promise as Tagged)[BESTOWS] = claims;
  return promise;
}
