// Finds the promise of a function that ends with `return somePromise`, which no hook reports.
//
// Such a return queues a job in which the function's promise adopts the other. Jobs run in the order in which they
// were queued, so with one marker queued before a step and one after it, the jobs between the two are that step's.
import { Queue } from '../base/queue';
import { Frame, nextSerial } from './frame';
import { ensureInfo, type PromiseInfo, tag, tagOf } from './promise-info';
import type { Step } from './step';

// Native, even if the application has replaced the global `Promise`.
const OPENING = (async () => {})();
const CLOSING = (async () => {})();

const steps = new Queue<Step>();
/** The step whose jobs are running, if it is in doubt, and the last adoption among those jobs. */
let probed: Step | undefined;
let adoption: { readonly adopter: object; adopted?: PromiseInfo } | undefined;

export function openProbe(step: Step): void {
  step.isProbed = true;
  steps.push(step);
  queueMarker(OPENING);
}

/** For a step that has ended. */
export function closeProbe(step: Step): void {
  if (step.isProbed && step.isInDoubt) queueMarker(CLOSING);
}

/** It is called inside a hook, where Deno reports no promise that is made. */
function queueMarker(parent: Promise<void>): void {
  const marker = parent.then();
  if (tagOf(marker) === undefined) tag(marker, parent);
}

/** Returns whether the job that hangs on `parent` is a marker. */
export function passMarker(parent: object): boolean {
  if (parent === OPENING) {
    const step = steps.shift();
    if (step?.isInDoubt) probed = step;
  } else if (parent === CLOSING) {
    if (adoption) probed?.onAdoption(adoption.adopter, adoption.adopted);
    probed = adoption = undefined;
  } else return false;
  return true;
}

/** If the adopting `promise` may be that of the probed function: a frame for the job, under that function. */
export function probeAdoption(promise: object, info: PromiseInfo | undefined): Frame | undefined {
  if (!probed || (info && info.serial > probed.begunAt)) return undefined;
  adoption = { adopter: promise };
  // From now on, the hooks note whether it has settled.
  ensureInfo(promise);
  return new Frame({ frame: probed.frame, serial: nextSerial() });
}

export function noteAdopted(adopter: object, adopted: PromiseInfo): void {
  if (adoption?.adopter === adopter) adoption.adopted = adopted;
}

/** Markers that run while the hooks are off would leave the rest out of step. */
export function forgetProbes(): void {
  while (steps.shift());
  probed = adoption = undefined;
}
