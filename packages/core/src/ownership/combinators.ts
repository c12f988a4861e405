// Recognises `Promise.all` and its like, which make their own promise and then a continuation on each older one.
// All but the last of those continuations do nothing that a hook can see, so their holds would get no further.
import { ensureInfo } from './promise-info';

/** The last promise made, while only continuations on other promises have followed it. */
let whole: object | undefined;
let firstPart: object | undefined;
let parts = 0;

export function noteMade(promise: object, parent: object | undefined): void {
  if (!parent || parent === whole) {
    whole = parent ? undefined : promise;
    parts = 0;
  } else if (whole && ++parts === 1) {
    // One alone is as likely to be an `await`, and needs no help.
    firstPart = promise;
  } else if (whole) {
    if (firstPart) ensureInfo(firstPart).whole = whole;
    ensureInfo(promise).whole = whole;
    firstPart = undefined;
  }
}

/** A job has begun or ended, so what is made next has nothing to do with what was made last. */
export function noteJobBoundary(): void {
  whole = firstPart = undefined;
}
