// How Relatch's calls enter and leave the application's tasks.
import { AsyncLocalStorage } from 'node:async_hooks';
import { isAsyncFunction, isGeneratorFunction, isPromise } from 'node:util/types';
import { arrayOf, EMPTY } from '../base/maps';
import { type Attempt, Claim } from './claim';
import { Frame, NOWHERE, type Position, Work } from './frame';
import { Handover } from './handover';
import { hasPromiseHooks } from './hooks';
import { runTask } from './stack';
import { running, Step } from './step';
import { handoverOf, TAG, type Tagged, workOf } from './tags';
import { followTimers } from './timers';

/** Without promise hooks, only callbacks can be followed. */
const callbacks = new AsyncLocalStorage<Frame | undefined>();

/**
 * Runs one of Relatch's calls outside the caller's task, to which it looks like one plain promise. `start` is told
 * where it was called from, and must return a new, native promise. Whoever awaits that gets `claims`.
 */
export function libraryCall<T>(start: (caller: Position) => Promise<T>, claims?: readonly Claim[]): Promise<T> {
  const { step } = running;
  if (!step && !hasPromiseHooks()) return callbacks.run(undefined, start, new Work(callbacks.getStore()));
  running.step = undefined;
  const call = step?.addLibraryCall(libraryCall, claims !== undefined) ?? (claims && new Work(undefined));
  try {
    const promise = start(call ?? NOWHERE);
    if (!call) return promise;
    call.isInternal = true;
    if (claims) call.handover = new Handover(claims);
    (promise as Tagged)[TAG] = call;
    return promise;
  } finally {
    running.step = step;
  }
}

/** For a call that is about to sleep. Turning the timer hook on would otherwise delay its entry by a twentieth. */
export function prepareForHold(): void {
  if (hasPromiseHooks()) followTimers();
}

/** Runs `fn` as a task that holds nothing, and whose holds do not return to its caller. */
export function detach<T>(fn: () => T): T {
  if (!hasPromiseHooks()) return callbacks.run(undefined, fn);
  const { step } = running;
  running.step = undefined;
  try {
    const result = fn();
    if (isPromise(result)) handoverOf(result).detach();
    return result;
  } finally {
    running.step = step;
  }
}

/**
 * Runs `fn` as the function that has the holds of `attempts`, until they are released. Only `withLock` has a `handle`
 * for it. That awaits the result, and a query builder starts its work only then, so such work is the holder's too.
 */
export function runAsHolder<T>(attempts: readonly Attempt[], fn: (handle?: object) => T, handle?: object): T {
  const call =
    running.step?.addLibraryCall(runAsHolder) ?? new Work(hasPromiseHooks() ? undefined : callbacks.getStore());
  const frame = new Frame(isAsyncFunction(fn) && !isGeneratorFunction(fn) ? 'async' : 'callback', call);
  for (const attempt of attempts) frame.receive(new Claim(attempt), true);
  function run(): unknown {
    const result = runTask(fn, undefined, handle ? arrayOf(handle) : EMPTY);
    const isLazy =
      handle && !isPromise(result) && typeof (result as Partial<PromiseLike<T>> | null)?.then === 'function';
    return isLazy ? runTask(() => (async () => await result)(), undefined, EMPTY) : result;
  }
  if (!hasPromiseHooks()) return callbacks.run(frame, run) as T;

  const [outer, step] = [running.step, new Step(frame)];
  if (frame.kind === 'async') frame.endWith((step.ownPromise = frame.promise = call));
  followTimers();
  running.step = step;
  let result: unknown;
  try {
    return (result = run()) as T;
  } finally {
    running.step = outer;
    if (frame.kind === 'callback' && isPromise(result)) {
      frame.endWith(call);
      workOf(result)?.addDependent(call);
    } else if (frame.kind === 'callback') {
      // With no promise to wait for, all that it has started is what it was run for.
      frame.successorsFrom = 0;
      frame.end();
    }
  }
}
