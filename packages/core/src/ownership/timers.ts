// Carries a task into its timers and ticks, as long as a promise that is settled by hand may be waiting for them.
import { createHook, type HookCallbacks } from 'node:async_hooks';
import { Frame, type Work } from './frame';
import { presumedWaiters } from './manual-promises';
import { prune, PRUNE_EVERY } from './pruning';
import { readStack, runTask } from './stack';
import { running, Step } from './step';

type Callback = (...args: unknown[]) => unknown;

/** Where each kind keeps its callback. A `before` hook would have to stay on, and tax every `await`, until the last had run. */
const CALLBACK_KEYS: Readonly<Record<string, string | undefined>> = {
  Timeout: '_onTimeout',
  Immediate: '_onImmediate',
  TickObject: 'callback',
  Microtask: 'runInAsyncScope',
};

/**
 * Before Node 24 any async hook slows every promise, so it is turned off after this many jobs outside any hold. By then
 * it has cost about as much as turning it off and on.
 */
const MOST_IDLE_JOBS = 24;

/** Ticks pile up in a loop that never yields, as over a stream in memory, and each would keep its turn's frames. */
const MOST_TICKS = 1024;
type Pending = { timer: Work | undefined; readonly isTick: boolean };
const ticks: Pending[] = [];
/** Marks a timer whose callback this copy of the library has wrapped. Another copy may have wrapped it too. */
const PENDING = Symbol('relatch');

const hook = createHook({ init, trackPromises: false } as HookCallbacks);
export const timerHook = { jobsLeft: 0 };

/** Call it as a step begins in a hold. */
export function followTimers(): void {
  if (timerHook.jobsLeft === 0) hook.enable();
  timerHook.jobsLeft = MOST_IDLE_JOBS;
}

export function stopFollowingTimers(): void {
  timerHook.jobsLeft = 0;
  hook.disable();
}

function init(_id: number, type: string, _trigger: number, resource: { [PENDING]?: Pending }): void {
  const { step } = running;
  if (step === undefined || type === 'PROMISE') return;
  const key = CALLBACK_KEYS[type];
  const given = key && (Reflect.get(resource, key) as Callback | undefined);
  if (typeof given !== 'function' || !step.frame.isInHold) return step.addRequest(init);
  // Neither the `resolve` of a sleep nor the tick after each write to a socket is worth a reading of the stack.
  const isSleep = !given.name && String(given).includes('[native code]');
  if ((isSleep || given.name === 'afterWriteTick') && step.addIdleTimer(isSleep)) return;
  const timer = step.addTimer() ?? step.addTimer(readStack(init));
  // A timer that is refreshed comes here again.
  if (resource[PENDING]) return void (resource[PENDING].timer = timer);
  const pending = (resource[PENDING] = { timer, isTick: type === 'TickObject' });
  if (pending.isTick && ticks.push(pending) === 2 * MOST_TICKS)
    for (const oldest of ticks.splice(0, MOST_TICKS)) oldest.timer = undefined;
  Reflect.set(resource, key as string, wrap(given, pending));
}

function wrap(callback: Callback, pending: Pending): Callback {
  return function run(this: unknown, ...args: unknown[]): unknown {
    const { timer } = pending;
    if (pending.isTick) pending.timer = undefined;
    // A stream reads ahead from its ticks, even while nobody is waiting for it.
    const isFollowed = timer?.frame?.isInHold && (timer.timer === 'of a stream' || !presumedWaiters(timer).next().done);
    if (!isFollowed) return Reflect.apply(callback, this, args);
    const [outer, step] = [running.step, new Step(new Frame('timer', timer))];
    if (++step.frame.steps >= PRUNE_EVERY) prune(step.frame);
    followTimers();
    running.step = step;
    try {
      return runTask(callback, this, args);
    } finally {
      running.step = outer;
      step.end();
    }
  };
}
