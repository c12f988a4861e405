import { checks, type AcquireOptions } from '@relatch/core';
import type { Lockable } from './api';
import { ACQUIRE_OPTIONS } from './options';

const { callback, checkOptions } = checks;

type AsyncMethod = (...args: never) => PromiseLike<unknown>;

/** Options of `Locked`. */
export interface LockedOptions extends AcquireOptions {
  /** With `'skip'`, a call that finds the lock busy resolves with `undefined`, as `tryWithLock` would decide. Default `'wait'`. */
  ifBusy?: 'wait' | 'skip';
}

const LOCKED_OPTIONS = {
  ...ACQUIRE_OPTIONS,
  ifBusy(value: unknown, label: string) {
    if (value === 'wait' || value === 'skip') return value;
    throw new TypeError(`${label} must be 'wait' or 'skip'.`);
  },
};

/** What `Locked` returns. It works as a standard decorator, and under `experimentalDecorators`. */
export interface LockedDecorator {
  <Method extends AsyncMethod>(method: Method, context: { kind: 'method' }): Method;
  <Method extends AsyncMethod>(
    target: object,
    name: string | symbol,
    descriptor: TypedPropertyDescriptor<Method>,
  ): TypedPropertyDescriptor<Method>;
}

/**
 * Runs an async method inside `withLock`. `lockFor` gets the instance and the call's arguments, and returns the lock.
 *
 *     @Locked((self: Points, customerId: string) => self.locks.getLock(`points:${customerId}`))
 *     async add(customerId: string, amount: number) {}
 */
export function Locked<Self, Args extends unknown[]>(
  lockFor: (self: Self, ...args: Args) => Pick<Lockable, 'withLock' | 'tryWithLock'>,
  options?: LockedOptions,
): LockedDecorator {
  callback(lockFor, '@Locked()');
  const { ifBusy, ...acquireOptions } = checkOptions(options, LOCKED_OPTIONS, '@Locked()');

  function guard(method: unknown) {
    if (typeof method !== 'function') throw new TypeError('@Locked() goes on a method, not on a field or a class.');
    async function guarded(this: Self, ...args: Args): Promise<unknown> {
      const lock = lockFor(this, ...args);
      if (typeof lock?.withLock !== 'function') {
        throw new TypeError('The function given to @Locked() must return a lock, such as self.locks.getLock(name).');
      }
      const call = (): unknown => Reflect.apply(method as AsyncMethod, this, args);
      if (ifBusy !== 'skip') return lock.withLock(call, acquireOptions);
      const tried = await lock.tryWithLock(call, acquireOptions);
      return tried.acquired ? tried.value : undefined;
    }
    // Frameworks keep routes and guards as metadata of the function, and look for it along the prototype chain.
    Object.setPrototypeOf(guarded, method);
    return Object.defineProperties(guarded, { name: { value: method.name }, length: { value: method.length } });
  }

  return ((target: unknown, context?: unknown, descriptor?: PropertyDescriptor) => {
    if (typeof context !== 'object') return { ...descriptor, value: guard(descriptor?.value) };
    return guard((context as DecoratorContext).kind === 'method' ? target : undefined);
  }) as LockedDecorator;
}
