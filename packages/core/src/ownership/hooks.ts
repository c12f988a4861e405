// Follows functions through V8's promise hooks. docs/architecture.md explains the mechanism and its words.
//
// AsyncLocalStorage cannot do this: it flows only down into callees, and knows nothing of who waits for whom.
import { promiseHooks } from 'node:v8';
import { noteJobBoundary, noteMade } from './combinators';
import { isMadeByForAwait } from './for-await';
import { Frame, nextSerial, NOWHERE } from './frame';
import { closeProbe, forgetProbes, noteAdopted, openProbe, passMarker, probeAdoption } from './probe';
import { fullInfoOf, infoOf, type PromiseInfo, tag, takeParent } from './promise-info';
import { Step } from './step';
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

function init(promise: object, parent: object | undefined): void {
  if (parent) {
    const awaited = fullInfoOf(parent);
    if (awaited?.isContinuation) awaited.isChained = true;
    if (adopter && awaited) onAdoption(adopter, awaited);
    tag(promise, current ? current.addContinuation(parent, awaited) : parent);
  } else if (current) {
    const isForAwait = current.hasOpenCalls && isMadeByForAwait(init);
    const info = current.addPromise(isForAwait ? 'opaque' : 'plain');
    if (isForAwait) info.reach = 0;
    tag(promise, info);
  }
  adopter = undefined;
  noteMade(promise, parent);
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
  if (info) settle(info);
  current?.noteSettled(promise, info);
}

function settle(info: PromiseInfo): void {
  info.isSettled = true;
  if (info.parent) {
    // It never ran, so it is the promise that `await` puts around a plain value.
    info.isContinuation = false;
    info.parent = info.awaited = undefined;
  }
  info.body?.end();
  info.body = undefined;
  if (info.edges) for (const [frame, edge] of info.edges.splice(0)) frame.edges?.delete(edge);
}

function before(promise: object): void {
  depth++;
  if (current) interrupted.push({ step: current, depth });
  current = undefined;
  noteJobBoundary();
  const parent = takeParent(promise);
  if (parent && passMarker(parent)) return;
  const info = infoOf(promise);
  const parentInfo = parent && infoOf(parent);
  const frame = parent ? frameOfContinuation(info, parentInfo) : frameOfAdoption(promise, info);
  if (!parent) adopter = promise;
  if (!frame) return;
  frame.countStep();
  if (!frame.isFollowed) return frame.end();
  const step = new Step(frame, parent && promise, parentInfo?.handover);
  if (frame.claims?.hasReturnable) openProbe(step);
  current = step;
}

function after(): void {
  const step = current;
  current = adopter = undefined;
  noteJobBoundary();
  if (step) {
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
  for (const claim of parent.handover.take(!parent.isContinuation, info?.isChained === true)) {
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
