// Finds the promise of a function that was not followed from its start, and that ends with `return somePromise`.
//
// Such a return queues a job in which the function's promise adopts the other. Jobs run in the order in which they
// were queued, so with one marker queued before a step and one after it, the jobs between the two are that step's.
import { Queue } from '../base/queue';
import type { Frame, Work } from './frame';
import { noteReturned, running, type Step } from './step';
import { TAG, type Tagged } from './tags';

// Native, even if the application has replaced the global `Promise`.
export const OPENING = (async () => {})();
export const CLOSING = (async () => {})();

const steps = new Queue<Step>();
/** The step whose jobs are running, if it is in doubt, and the last promise among those jobs to adopt another. */
let probed: Step | undefined;
let adopter: object | undefined;
/** The steps among those jobs that have awaited a promise with claims. */
const takers: Step[] = [];

/** Only the jobs after a step's latest opening count. */
export function openProbe(step: Step): void {
  const outer = running.step;
  step.isInDoubt = true;
  steps.push(step);
  // The marker is no continuation of the step's.
  running.step = undefined;
  queueMarker(OPENING);
  running.step = outer;
}

/** It is called inside a hook, where Deno reports no promise that is made. */
export function queueMarker(parent: Promise<void>): void {
  (parent.then() as Tagged)[TAG] ??= parent;
}

/** For the job that hangs on one of the two markers' parents. */
export function passMarker(parent: object): void {
  if (parent === OPENING) {
    const step = steps.shift();
    if (step?.isInDoubt) setProbed(step);
    return;
  }
  // If the step's last continuation has run already, it has taken the claims along.
  if (probed && adopter && probed.frame.awaits === probed.suspension) {
    probed.takeBack(takers);
    noteReturned(probed.frame, adopter);
  }
  setProbed(undefined);
}

function setProbed(step: Step | undefined): void {
  probed = step;
  adopter = undefined;
  while (takers.pop());
}

export function noteTaker(step: Step): void {
  if (probed) takers.push(step);
}

/** The function that is probed, if the adopting `promise` may be its own. */
export function probeAdoption(promise: object, work: Work | undefined): Frame | undefined {
  if (!probed || (work && work.serial > probed.serial)) return undefined;
  adopter = promise;
  return probed.frame;
}

/** Markers that run while the hooks are off would leave the rest out of step. */
export function forgetProbes(): void {
  while (steps.shift());
  setProbed(undefined);
}
