import { type Connection, driverFor } from '@relatch/adapters';
import {
  Engine,
  FairMutex,
  type FencedHold,
  FencedMutex,
  Latch,
  listLocks,
  type LockClientOptions,
  Mutex,
  ReadWrite,
  detach,
  Simple,
} from '@relatch/core';
import type { Lock, LockClient, SimpleLock } from './api';
import { SharedLatch } from './locks/latch';
import { AllOrNoneLock } from './locks/multi-lock';
import { LeasedSemaphore } from './locks/semaphore';
import { HashLock, StringLock } from './locks/single-lock';
import { callback, checkOptions, checkSettings, count, longLease, name as checkName, patience, text } from './options';

/**
 * Makes a lock client on the application's own Redis connection, or on one of its own if given a URL. It returns
 * at once. Make one for the process: locks re-enter only through the same client.
 */
export function createLockClient(connection: Connection, options?: LockClientOptions): LockClient {
  const settings = checkSettings(options);
  const engine = new Engine(driverFor(connection), settings);
  const site = (name: unknown) => engine.site(checkName(name, 'A lock name'));

  const client: LockClient = {
    getLock: (name) => new HashLock(engine, new Mutex(site(name))),
    getFairLock: (name) => new HashLock(engine, new FairMutex(site(name))),
    getNonReentrantLock: (name) => new HashLock(engine, new Mutex(site(name), 'non-reentrant')),
    getMultiLock: (names) => new AllOrNoneLock(engine, names),
    getSimpleLock: (name) => new StringLock(engine, new Simple(site(name))) as SimpleLock,
    getCountDownLatch: (name) => new SharedLatch(engine, new Latch(site(name))),

    getFencedLock(name, given) {
      const { tokenTtlMs } = checkOptions(given, { tokenTtlMs: longLease }, 'getFencedLock()');
      return new HashLock(engine, new FencedMutex(site(name), tokenTtlMs)) as Lock<FencedHold>;
    },

    getReadWriteLock(name) {
      const read = new HashLock(engine, new ReadWrite(site(name), 'read'));
      const write = new HashLock(engine, new ReadWrite(site(name), 'write'));
      return { readLock: () => read, writeLock: () => write };
    },

    getSemaphore(name, given) {
      const { permits } = checkOptions(given, { permits: count }, 'getSemaphore()');
      if (permits === undefined) throw new TypeError('getSemaphore() needs its size, such as { permits: 3 }.');
      return new LeasedSemaphore(engine, site(name), permits);
    },

    listLocks: (pattern = '*') => listLocks(engine, text(pattern, 'The pattern')),

    detach(fn) {
      callback(fn, 'detach()');
      return detach(fn);
    },

    async shutdown(given) {
      const { graceMs = 5000 } = checkOptions(given, { graceMs: patience }, 'shutdown()');
      return engine.shutdown(graceMs);
    },

    [Symbol.asyncDispose]: () => client.shutdown(),
  };
  return client;
}
