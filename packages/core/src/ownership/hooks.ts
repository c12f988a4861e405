// Follows functions through V8's promise hooks. docs/architecture.md explains the mechanism.
//
// AsyncLocalStorage cannot do this: it flows only down into callees, and knows nothing of who waits for whom.
import { promiseHooks } from 'node:v8';
import type { Claim } from './claim';
import { Frame, nextSerial, NOWHERE } from './frame';
import { type PromiseInfo, Tag } from './promise-info';
import { Step } from './step';

/** The step that is running, if its function is followed. */
let current: Step | undefined;
/** Jobs nest when `vm` runs a microtask queue of its own. */
const interrupted: (Step | undefined)[] = [];
/** The step whose jobs are running now, if it is to be told which promise it resolved with another. */
let probed: Probe | undefined;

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
  const awaited = parent && Tag.expand(parent);
  if (awaited?.isContinuation) awaited.isChained = true;
  if (current) Tag.put(promise, parent ? current.addContinuation(parent, awaited) : current.addPromise());
  else if (parent) Tag.put(promise, parent);
}

function settled(promise: object): void {
  const info = Tag.info(promise);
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
  interrupted.push(current);
  current = undefined;
  const parent = Tag.takeParent(promise);
  const info = Tag.info(promise);
  const frame = parent ? frameOfContinuation(info, Tag.info(parent)) : frameOfAdoption(promise, info);
  if (!frame) return;
  frame.countStep();
  if (!frame.isFollowed) return frame.end();
  const step = new Step(frame, parent && promise, parent ? undefined : info?.body);
  if (frame.claims?.hasReturnable) step.onDoubt = new Probe(step).finish;
  current = step;
}

function after(): void {
  const step = current;
  current = undefined;
  step?.end();
  current = interrupted.pop();
}

function frameOfContinuation(info: PromiseInfo | undefined, parent: PromiseInfo | undefined): Frame | undefined {
  let frame = info?.resumes ?? (info?.frame && new Frame(info));
  if (info) info.resumes = undefined;
  if (!parent || parent.isDetached) return frame;
  const { returns, fallbacks } = parent;
  parent.fallbacks = undefined;
  if (returns && !parent.isContinuation) for (const claim of returns) claim.withdrawFallback();
  if (returns) frame = receive(frame, returns);
  return fallbacks ? receive(frame, fallbacks) : frame;
}

function receive(frame: Frame | undefined, claims: readonly Claim[]): Frame | undefined {
  for (const claim of claims) if (claim.isReturnable) (frame ??= new Frame(NOWHERE)).receive(claim, false);
  return frame;
}

/** When a promise is resolved with another, a job calls that one's `then`. A query builder starts its work there. */
function frameOfAdoption(promise: object, info: PromiseInfo | undefined): Frame | undefined {
  if (probed && (info?.serial ?? 0) < probed.step.trace.begunAt) {
    probed.adopter = promise;
    // From now on, the hooks note whether it has settled.
    Tag.ensure(promise);
    return new Frame({ frame: probed.step.frame, serial: nextSerial() });
  }
  if (info?.body) return new Frame({ frame: info.body, serial: nextSerial() });
  return info?.frame && !info.isInternal ? new Frame(info) : undefined;
}

/**
 * Finds the promise of a function that ended with `return somePromise`. Jobs run in the order in which they were
 * queued, so those between one job that is queued before the step and one that is queued after it are the step's.
 */
class Probe {
  adopter: object | undefined;
  #isWanted = false;

  constructor(readonly step: Step) {
    void this.#open();
  }

  readonly finish = async (): Promise<void> => {
    this.#isWanted = true;
    await RESOLVED;
    probed = undefined;
    if (this.adopter) this.step.onAdoption(this.adopter);
  };

  async #open(): Promise<void> {
    await RESOLVED;
    if (this.#isWanted) probed = this;
  }
}

/** Native, even if the application has replaced the global `Promise`. */
const RESOLVED = (async () => {})();

/** Whether the runtime has promise hooks that work. Bun and Deno have none, or ones that do nothing. */
export const hasPromiseHooks = ((): boolean => {
  let isCalled = false;
  try {
    const stop = promiseHooks.createHook({ init: () => void (isCalled = true) });
    void RESOLVED.then();
    stop();
  } catch {
    return false;
  }
  return isCalled;
})();

let users = 0;
let removeHooks: Function | undefined;

/** Turns the hooks on until every caller has called the returned function. */
export function followTasks(): () => void {
  if (users++ === 0 && hasPromiseHooks) removeHooks = promiseHooks.createHook({ init, settled, before, after });
  return () => {
    if (--users > 0) return;
    removeHooks?.();
    current = probed = undefined;
    interrupted.length = 0;
  };
}
