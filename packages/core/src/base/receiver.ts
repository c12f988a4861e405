/** Takes a result in place of a promise, which the promise hooks make dear. It is never called inside the call that is given it. */
export interface Receiver<T> {
  resolve(value: T): void;
  reject(failure: unknown): void;
}

/** The application may have replaced the global one, and only a native promise can carry a hold. */
const NativePromise = (async () => {})().constructor as PromiseConstructor;

/** A receiver that settles a promise. */
export class Deferred<T> implements Receiver<T> {
  resolve!: (value: T | Promise<T>) => void;
  reject!: (failure: unknown) => void;
  readonly promise = new NativePromise<T>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });
}

/** For a caller that would rather await what `start` gives its receiver. It rejects if `start` throws. */
export function promised<T>(start: (receiver: Receiver<T>) => void): Promise<T> {
  // An instance and not an object literal, for the reason that `arrayOf` gives.
  const outcome = new Deferred<T>();
  try {
    start(outcome);
  } catch (failure) {
    outcome.reject(failure);
  }
  return outcome.promise;
}

/** Gives the outcome of `promise` to `receiver`. */
export function forward<T>(promise: Promise<T>, receiver: Receiver<T>): void {
  promise.then(
    (value) => receiver.resolve(value),
    (failure: unknown) => receiver.reject(failure),
  );
}
