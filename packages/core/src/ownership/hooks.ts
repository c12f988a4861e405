// Follows functions through V8's promise hooks. docs/architecture.md explains the mechanism and its words.
//
// AsyncLocalStorage cannot do this: it flows only down into callees, and knows nothing of who waits for whom.
import { promiseHooks } from 'node:v8';
import { warn } from '../base/events';
import { keepDummies } from '../base/shapes';
import { Attempt, Claim } from './claim';
import { candidate, notePart } from './combinators';
import { Frame, ManualPromise, NOWHERE, Work } from './frame';
import { addAbsorbingPromise } from './manual-promises';
import { PendingSet } from './pending-set';
import { CLOSING, forgetProbes, noteTaker, OPENING, openProbe, passMarker, probeAdoption, queueMarker } from './probe';
import { prune, PRUNE_EVERY } from './pruning';
import { Recorder } from './recorder';
import { isStackReadable, readStack } from './stack';
import { noteReturned, running, Step } from './step';
import { ensureWork, handoverOf, retire, setTag, TAG, type Tagged } from './tags';
import { followTimers, stopFollowingTimers, timerHook } from './timers';

/** Jobs nest when `vm` runs a microtask queue of its own. */
const interrupted: { step: Step; depth: number }[] = [];
let depth = 0;
/** Their steps may yet await them, or give them claims. */
const settledInSteps: Tagged[] = [];

// The hooks run for every promise in the process. So for one that is not followed they call next to nothing, and they
// compare with `undefined`, which is faster than a test of truth.
function init(promise: Tagged, parent: Tagged | undefined): void {
  const { step } = running;
  if (parent === undefined) {
    if (step !== undefined) promise[TAG] = step.addPromise(promise) ?? step.addPromise(promise, readStack(init));
    candidate.whole = promise;
    candidate.parts = 0;
  } else {
    const awaited = parent[TAG] === undefined ? undefined : ensureWork(parent);
    if (awaited !== undefined) awaited.isChained = awaited.isContinuation;
    if (step === undefined) promise[TAG] = parent;
    else promise[TAG] = step.addContinuation(parent, awaited) ?? step.addContinuation(parent, awaited, readStack(init));
    if (candidate.whole !== undefined) notePart(promise, parent);
  }
}

function settled(promise: Tagged): void {
  const tag = promise[TAG];
  const work = tag?.constructor === Work ? (tag as Work) : undefined;
  // A continuation that settles before it has run is none.
  if (work?.parent !== undefined) work.unwrap();
  work?.settle();
  const { step } = running;
  // A return is the last thing that a function does, so no promise that has adopted another before this one settled is its own.
  if (step?.noteSettled(promise, work) && step.isInDoubt) openProbe(step);
  if (work?.frame === undefined) return;
  if (step === undefined) retire(promise);
  else settledInSteps.push(promise);
}

function before(promise: Tagged): void {
  depth++;
  if (running.step !== undefined) interrupted.push({ step: running.step, depth });
  running.step = undefined;
  if (timerHook.jobsLeft > 0 && --timerHook.jobsLeft === 0) stopFollowingTimers();
  const tag = promise[TAG];
  const work = tag?.constructor === Work ? (tag as Work) : undefined;
  const parent = (work === undefined ? tag : work.parent) as Tagged | undefined;
  if (parent === undefined) return beginAdoption(promise, work);
  // Or a long chain would keep all its links.
  if (work === undefined) setTag(promise, undefined);
  else work.parent = work.awaited = undefined;
  if (parent === OPENING || parent === CLOSING) passMarker(parent);
  else if (parent[TAG]?.constructor === Work) beginContinuation(promise, work, parent[TAG] as Work);
  else if (work !== undefined) beginContinuation(promise, work, undefined);
}

function beginContinuation(promise: object, work: Work | undefined, awaited: Work | undefined): void {
  let frame = work?.frame && (work.waiter ?? new Frame('callback', work));
  if (frame && work) frame.awaits = work.resumes = undefined;
  if (awaited?.handover) {
    for (const claim of awaited.handover.take(!awaited.isContinuation))
      if (claim.isReturnable) (frame ??= new Frame('callback', NOWHERE)).receive(claim, false);
  }
  if (!frame) return;
  const step = new Step(frame, promise, work, awaited?.handover);
  if (awaited?.handover) noteTaker(step);
  if (frame.kind === 'callback' && frame.claims?.hasReturnable) openProbe(step);
  begin(step);
}

/** When a promise is resolved with another, a job calls that one's `then`. A query builder starts its work there. */
function beginAdoption(promise: object, work: Work | undefined): void {
  const caller = probeAdoption(promise, work) ?? work?.body;
  if (work?.body?.kind === 'async') noteReturned(work.body, promise);
  if (!caller && (!work?.frame || work.isInternal)) return;
  const frame = new Frame('executor', caller ? new Work(caller) : (work as Work));
  frame.promise = ensureWork(promise);
  begin(new Step(frame));
}

function begin(step: Step): void {
  const { frame } = step;
  if (++frame.steps >= PRUNE_EVERY) prune(frame);
  // Once neither it nor a caller has a claim, its awaits cost no more than anybody's.
  if (frame.start.frame === undefined && frame.claims === undefined) return frame.end();
  if (frame.isInHold) followTimers();
  running.step = step;
}

function after(): void {
  const { step } = running;
  running.step = candidate.whole = undefined;
  if (step !== undefined) {
    const { frame } = step;
    step.end();
    if (step.isInDoubt) queueMarker(CLOSING);
    // What it has adopted is no native promise, nor a thenable that waits for one.
    if (frame.kind === 'executor' && !step.hasContinuation && frame.isUnderWay && frame.isInHold)
      addAbsorbingPromise(frame.promise as Work, frame, 'promise library');
  }
  if (interrupted.length === 0) while (settledInSteps.length > 0) retire(settledInSteps.pop() as Tagged);
  else if (interrupted.at(-1)?.depth === depth) running.step = interrupted.pop()?.step;
  depth--;
}

let canFollow: boolean | undefined;

/** Bun and some versions of Deno have no promise hooks, or ones that do nothing. Finding out slows `await` a little. */
export function hasPromiseHooks(): boolean {
  if (canFollow !== undefined) return canFollow;
  canFollow = false;
  try {
    const stop = promiseHooks.createHook({ init: () => void (canFollow = true) });
    void (async () => {})().then();
    stop();
  } catch {
    // There are none.
  }
  if (!canFollow) return false;
  if (isStackReadable()) {
    keepDummies(dummyRecorder());
    return true;
  }
  const problem = 'This runtime does not let Relatch read the stack, so a bare lock() has no owner.';
  warn('RELATCH_NO_STACK', `${problem} Only calls inside withLock() or hold.run() re-enter.`);
  return (canFollow = false);
}

// One of each thing that the hooks make. Real ones could keep the application's results in memory.
const dummy = new Frame('callback', NOWHERE);
dummy.receive(new Claim(new Attempt('', {})), false);
keepDummies(new Step(dummy), handoverOf((async () => {})()), new PendingSet(), new ManualPromise('', 0));

/** A recorder that has had a reading, so that it leads to a running function and its site. */
function dummyRecorder(): Recorder {
  const recorder = new Recorder(new Frame('callback', NOWHERE), 0);
  // Only this function's own site, since a site keeps its function and its `this` in memory.
  recorder.addPromise({}, undefined, readStack(readStack).slice(-1));
  return recorder;
}

let users = 0;
let removeHooks: Function | undefined;

/** Turns the hooks on until every caller has called the returned function. */
export function followTasks(): () => void {
  if (users++ === 0 && hasPromiseHooks()) removeHooks = promiseHooks.createHook({ init, settled, before, after });
  return () => {
    if (--users > 0) return;
    removeHooks?.();
    stopFollowingTimers();
    running.step = undefined;
    forgetProbes();
    interrupted.length = settledInSteps.length = 0;
  };
}
