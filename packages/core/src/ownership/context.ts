// How the library's calls enter and leave the application's tasks.
import { AsyncLocalStorage } from 'node:async_hooks';
import { isAsyncFunction, isPromise } from 'node:util/types';
import { type Attempt, Claim } from './claim';
import type { Entry } from './claim-table';
import { Frame, nextSerial, NOWHERE, type Position } from './frame';
import { Handover } from './handover';
import { currentStep, hasPromiseHooks, switchStep } from './hooks';
import { findEntry, type LockIdentity } from './lookup';
import { ensureInfo, handoverOf, infoOf, PromiseInfo, retag } from './promise-info';
import { Step } from './step';
import { clearSuspects } from './streams';
import { branchOf } from './trace';

/** Without promise hooks, only callbacks can be followed. */
const callbacks = new AsyncLocalStorage<Frame | undefined>();

/**
 * Runs one of the library's calls outside the caller's task, to which it looks like one plain promise. `work` is told
 * where it was called from, and must return a new, native promise. Whoever awaits that gets `claims`.
 */
export function libraryCall<T>(work: (caller: Position) => Promise<T>, claims?: readonly Claim[]): Promise<T> {
  if (!hasPromiseHooks()) return callbacks.run(undefined, work, callbackPosition());
  const step = switchStep(undefined);
  const info = step?.addPromise('internal') ?? (claims && new PromiseInfo());
  try {
    const promise = work(info ?? NOWHERE);
    if (!info) return promise;
    info.role = 'internal';
    if (claims) info.handover = new Handover().give(claims);
    retag(promise, info);
    return promise;
  } finally {
    switchStep(step);
  }
}

/** Call it before asking for `lock`. A re-entry takes a trip to Redis, beside which reading the stack costs little. */
export function noteRequest(lock: LockIdentity): void {
  const step = currentStep();
  if (!step || !findEntry({ frame: step.frame, serial: step.begunAt }, lock, isHeld)) return;
  step.hasReentry = true;
  clearSuspects(step.frame);
}

const isHeld = ({ claim }: Entry) => claim.attempt.isHeld;

/** Runs `fn` as a task that holds nothing, and whose holds do not return to its caller. */
export function detach<T>(fn: () => T): T {
  if (!hasPromiseHooks()) return callbacks.run(undefined, fn);
  const step = switchStep(undefined);
  try {
    const result = fn();
    if (!isPromise(result)) return result;
    const info = ensureInfo(result);
    handoverOf(result).detach();
    // None of the caller's earlier work is behind it.
    if (step) info.reach ||= step.addPromise('opaque').serial;
    return result;
  } finally {
    switchStep(step);
  }
}

/** Runs `fn` as the function that has the holds of `attempts`, until they are released. */
export function runAsHolder<T, Args extends unknown[]>(attempts: Attempt[], fn: (...args: Args) => T, args: Args): T {
  const outer = currentStep();
  const call = outer?.addPromise('opaque') ?? new PromiseInfo();
  const frame = new Frame(hasPromiseHooks() ? call : callbackPosition());
  for (const attempt of attempts) frame.receive(new Claim(attempt), true);
  if (!hasPromiseHooks()) return callbacks.run(frame, fn, ...args);

  const step = new Step(frame);
  switchStep(step);
  let result: T | undefined;
  try {
    return (result = fn(...args));
  } finally {
    switchStep(undefined);
    const info = isPromise(result) ? infoOf(result) : undefined;
    if (isAsyncFunction(fn) && info && step.hasMade(info)) {
      // The last continuation is surely the function's own, and its promise stands for the whole call.
      step.omit(info);
      step.end();
      call.isSettled = info.isSettled;
      if (!call.isSettled) call.body = frame;
      retag(result as object, call);
    } else {
      step.readCalls(info);
      frame.returnPending(info ? branchOf(info, frame) : 0);
    }
    switchStep(outer);
  }
}

function callbackPosition(): Position {
  return { frame: callbacks.getStore(), serial: nextSerial() };
}
