// Follows functions through V8's promise hooks. docs/architecture.md explains the mechanism and its words.
//
// AsyncLocalStorage cannot do this: it flows only down into callees, and knows nothing of who waits for whom.
import { promiseHooks } from 'node:v8';
import { keepDummies } from '../base/shapes';
import { noteJobEnd, noteMade } from './combinators';
import { makerOfPromise } from './stack';
import { addWrapperEdges } from './edges';
import { Frame, nextSerial, NOWHERE } from './frame';
import type { Handover } from './handover';
import { closeProbe, forgetProbes, noteAdopted, openProbe, passMarker, probeAdoption } from './probe';
import { fullInfoOf, infoOf, isInfo, type PromiseInfo, retag, tag, tagOf } from './promise-info';
import { makeSpecimens } from './specimens';
import { Step } from './step';
import { noteStream } from './streams';
import { branchOf } from './trace';

/** The step that is running, if its function is followed. */
let current: Step | undefined;
/** The promise whose job is running, if that is to adopt another. */
let adopter: object | undefined;
/** Jobs nest when `vm` runs a microtask queue of its own. */
const interrupted: { step: Step; depth: number }[] = [];
let depth = 0;

/** Makes `step` the running one, and returns the one that was. */
export function switchStep(step: Step | undefined): Step | undefined {
  const previous = current;
  current = step;
  return previous;
}

export function currentStep(): Step | undefined {
  return current;
}

// The hooks run for every promise in the process. They compare with `undefined`, which is faster than a test of truth.
function init(promise: object, parent: object | undefined): void {
  if (parent === undefined) {
    if (current !== undefined) tag(promise, addPromiseTo(current));
  } else {
    const awaited = fullInfoOf(parent);
    if (awaited !== undefined) {
      awaited.isChained = awaited.isContinuation;
      if (adopter !== undefined) onAdoption(adopter, awaited);
    }
    if (current === undefined) tag(promise, parent);
    else tag(promise, addContinuationTo(current, parent, awaited));
  }
  adopter = undefined;
  // Last, since a tag would replace what it notes.
  noteMade(promise, parent);
}

function addPromiseTo(step: Step): PromiseInfo {
  if (!step.hasLooseWork) return step.addPromise();
  const maker = makerOfPromise(init);
  if (maker.isOfStream && maker.isBuiltIn) step.suspectLastCall();
  const info = step.addPromise(maker.isForAwait ? 'for await' : 'plain');
  info.isDeferred = maker.isDeferred;
  if (maker.isOfStream) info.stream = 'surely';
  if (maker.isOfStream && !maker.isBuiltIn) noteStream(step.frame);
  return info;
}

function addContinuationTo(step: Step, parent: object, awaited: PromiseInfo | undefined): PromiseInfo {
  const isInDoubt = awaited !== undefined && step.isInDoubtOf(awaited);
  const info = step.addContinuation(parent, awaited);
  if (!isInDoubt) return info;
  const maker = makerOfPromise(init);
  info.role = maker.isBuiltIn ? 'then' : 'await';
  if (maker.isOfStream) step.giveToStream(info, 'surely');
  if (maker.isBluebird) info.role = 'bluebird';
  return info;
}

/** Shows what a function returned, and so which of its work it is still waiting for. */
function onAdoption(promise: object, adopted: PromiseInfo): void {
  noteAdopted(promise, adopted);
  if (!adopted.reach || adopted.isSettled) return;
  const { frame: maker } = adopted;
  if (adopted.role === 'returned' && maker?.hasEnded) {
    adopted.body = maker;
    maker.returnPending(adopted.reach);
  }
  const body = infoOf(promise)?.body;
  if (body?.hasReturned && !body.hasEnded) body.waitFrom(branchOf(adopted, body));
}

function settled(promise: object): void {
  const info = infoOf(promise);
  if (info !== undefined) settle(info);
  if (current !== undefined) current.noteSettled(promise, info);
}

function settle(info: PromiseInfo): void {
  info.isSettled = true;
  if (info.parent) {
    // It never ran, so it is the promise that `await` puts around a plain value.
    info.isContinuation = false;
    info.parent = info.awaited = undefined;
  }
  info.countedIn?.close();
  info.countedIn = undefined;
  info.body?.end();
  info.body = undefined;
  if (info.edges) for (const [frame, edge] of info.edges.splice(0)) frame.edges?.delete(edge);
}

function before(promise: object): void {
  depth++;
  if (current !== undefined) interrupted.push({ step: current, depth });
  current = undefined;
  const value = tagOf(promise);
  const info = isInfo(value) ? value : undefined;
  const parent = info === undefined ? value : info.parent;
  if (parent === undefined) {
    adopter = promise;
    return begin(frameOfAdoption(promise, info), undefined, undefined);
  }
  // Or a long chain would keep all its links.
  if (info === undefined) retag(promise, undefined);
  else info.parent = undefined;
  if (passMarker(parent)) return;
  const parentInfo = infoOf(parent);
  if (info !== undefined || parentInfo !== undefined)
    begin(frameOfContinuation(info, parentInfo), promise, parentInfo?.handover);
}

function begin(frame: Frame | undefined, continuation: object | undefined, source: Handover | undefined): void {
  if (!frame) return;
  frame.countStep();
  if (!frame.isFollowed) return frame.end();
  const step = new Step(frame, continuation, source);
  if (frame.claims?.hasReturnable) openProbe(step);
  current = step;
}

function after(): void {
  const step = current;
  // No native promise was made, so what it has adopted is not one.
  if (adopter !== undefined && step !== undefined) addWrapperEdges(infoOf(adopter));
  current = adopter = undefined;
  noteJobEnd();
  if (step !== undefined) {
    step.end();
    closeProbe(step);
  }
  if (interrupted.length > 0 && interrupted.at(-1)?.depth === depth) current = interrupted.pop()?.step;
  depth--;
}

function frameOfContinuation(info: PromiseInfo | undefined, parent: PromiseInfo | undefined): Frame | undefined {
  let frame = info?.resumes ?? (info?.frame && new Frame(info));
  if (info) info.resumes = undefined;
  // Only a wrapper's job runs before its parent has settled, so the trace has guessed right.
  if (info?.role === 'wrapper' && parent?.isSettled === false) info.frame?.waitFrom(info.serial);
  if (!parent?.handover) return frame;
  for (const claim of parent.handover.take(!parent.isContinuation)) {
    if (claim.isReturnable) (frame ??= new Frame(NOWHERE)).receive(claim, false);
  }
  return frame;
}

/** When a promise is resolved with another, a job calls that one's `then`. A query builder starts its work there. */
function frameOfAdoption(promise: object, info: PromiseInfo | undefined): Frame | undefined {
  const probed = probeAdoption(promise, info);
  if (probed || !info) return probed;
  if (info.body) return new Frame({ frame: info.body, serial: nextSerial() });
  return info.frame && info.role !== 'internal' ? new Frame(info) : undefined;
}

let areHooksWorking: boolean | undefined;

/** Bun and some versions of Deno have no promise hooks, or ones that do nothing. Finding out slows `await` a little. */
export function hasPromiseHooks(): boolean {
  if (areHooksWorking !== undefined) return areHooksWorking;
  areHooksWorking = false;
  try {
    const stop = promiseHooks.createHook({ init: () => void (areHooksWorking = true) });
    void (async () => {})().then();
    stop();
  } catch {
    // There are none.
  }
  return areHooksWorking;
}

keepDummies(...makeSpecimens());

let users = 0;
let removeHooks: Function | undefined;

/** Turns the hooks on until every caller has called the returned function. */
export function followTasks(): () => void {
  if (users++ === 0 && hasPromiseHooks()) removeHooks = promiseHooks.createHook({ init, settled, before, after });
  return () => {
    if (--users > 0) return;
    removeHooks?.();
    current = undefined;
    forgetProbes();
    interrupted.length = 0;
  };
}
