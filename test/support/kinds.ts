/** A semaphore of one, dressed as a lock. */
function asLock(semaphore) {
  return {
    lock: (options?) => semaphore.acquire(options),
    tryLock: (options?) => semaphore.tryAcquire(options),
    withLock: (fn, options?) => semaphore.withPermit(fn, options),
    isLocked: async () => (await semaphore.availablePermits()) === 0,
    forceUnlock: () => semaphore.forceUnlock(),
    inspect: () => semaphore.inspect(),
  };
}

const writeLock = (client, name) => client.getReadWriteLock(name).writeLock();

/** How to get each kind, and a `rival` that it excludes if that is not its own kind. */
export const KINDS = {
  plain: { get: (client, name) => client.getLock(name), isReentrant: true },
  fenced: { get: (client, name) => client.getFencedLock(name), isReentrant: true },
  fair: { get: (client, name) => client.getFairLock(name), isReentrant: true },
  multi: { get: (client, name) => client.getMultiLock([`${name} too`, name]), isReentrant: true },
  write: { get: writeLock, isReentrant: true },
  read: { get: (client, name) => client.getReadWriteLock(name).readLock(), rival: writeLock, isReentrant: true },
  'non-reentrant': { get: (client, name) => client.getNonReentrantLock(name) },
  simple: { get: (client, name) => client.getSimpleLock(name) },
  semaphore: { get: (client, name) => asLock(client.getSemaphore(name, { permits: 1 })) },
};
