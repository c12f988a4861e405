// Each promise's `Work` is a property of the promise, which is several times faster than a WeakMap or a private field.
import { Work } from './frame';
import { Handover } from './handover';

export const TAG = Symbol('relatch');

/** Outside followed code, a continuation is tagged with only its parent, which may turn out to have claims for it. */
export type Tagged = object & { [TAG]?: Work | Tagged; then?: unknown };

const settledWork = () => Object.assign(new Work(undefined), { isSettled: true });
/** The one tag of all promises that have been retired. */
const SETTLED = settledWork();

export function workOf(promise: Tagged): Work | undefined {
  const value = promise[TAG];
  return value?.constructor === Work ? (value as Work) : undefined;
}

export function ensureWork(promise: Tagged): Work {
  const value = promise[TAG];
  if (value?.constructor === Work) return value as Work;
  const work = new Work(undefined);
  work.isContinuation = value !== undefined;
  work.parent = value;
  setTag(promise, work);
  return work;
}

/** The application may have frozen the promise, and an error in a hook would end the process. `Reflect.set` is slow. */
export function setTag(promise: Tagged, work: Work | undefined): void {
  try {
    promise[TAG] = work;
  } catch {}
}

/** For a promise that has settled. A driver or a cache may keep it for long, and must not keep the functions that made it. */
export function retire(promise: Tagged): void {
  const { frame, handover } = promise[TAG] as Work;
  // A library may have yet to show that it has got this promise from its callback.
  if (handover === undefined && (frame?.kind !== 'call' || frame.returnsPromise)) setTag(promise, SETTLED);
}

export function handoverOf(promise: Tagged): Handover {
  let work = ensureWork(promise);
  if (work === SETTLED) setTag(promise, (work = settledWork()));
  return (work.handover ??= new Handover());
}
