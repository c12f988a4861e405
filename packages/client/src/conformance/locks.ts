// Every kind of lock, through the driver.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Lockable, LockClient } from '../api';
import { type Checks, eventually, PATIENCE_MS, type Trial } from './trial';

type Exclusive = Pick<Lockable, 'lock' | 'tryLock'>;
type Getter = (client: LockClient, name: string) => Exclusive;

/** It is renewed within a few seconds, and still outlasts the stalls of a busy machine. */
const SHORT_LEASE = { watchdogTimeoutMs: 12_000 };
const WAIT = { waitMs: PATIENCE_MS };

const writeLock: Getter = (client, name) => client.getReadWriteLock(name).writeLock();

/** How to get each kind, and a rival that it excludes if that is not its own kind. */
const KINDS: Record<string, readonly [get: Getter, rival?: Getter]> = {
  lock: [(client, name) => client.getLock(name)],
  'fenced lock': [(client, name) => client.getFencedLock(name, { tokenTtlMs: 60_000 })],
  'fair lock': [(client, name) => client.getFairLock(name)],
  'non-reentrant lock': [(client, name) => client.getNonReentrantLock(name)],
  'simple lock': [(client, name) => client.getSimpleLock(name)],
  'multi-lock': [(client, name) => client.getMultiLock([name, `${name}:too`])],
  'write lock': [writeLock],
  'read lock': [(client, name) => client.getReadWriteLock(name).readLock(), writeLock],
  semaphore: [
    (client, name) => {
      const semaphore = client.getSemaphore(name, { permits: 1 });
      return { lock: (options) => semaphore.acquire(options), tryLock: (options) => semaphore.tryAcquire(options) };
    },
  ],
};

async function excludes(trial: Trial, get: Getter, rival = get): Promise<void> {
  const other = rival(await trial.locks(), trial.name);
  const hold = await get(await trial.locks(), trial.name).lock();
  assert.equal(await other.tryLock(), null);
  const waiting = other.lock(WAIT);
  assert.equal(await Promise.race([waiting, sleep(200, 'still waiting')]), 'still waiting');
  await hold.extend(60_000);
  await hold.release();
  await (await waiting).release();
}

export const LOCK_CHECKS: Checks = {
  ...Object.fromEntries(
    Object.entries(KINDS).map(([kind, [get, rival]]) => [
      `a ${kind} excludes, is extended, and goes to its waiter`,
      (trial: Trial) => excludes(trial, get, rival),
    ]),
  ),

  async 'tasks of two clients take turns, and re-enter'(trial) {
    const clients = [await trial.locks(), await trial.locks()];
    let [inside, most] = [0, 0];
    const visit = async () => {
      most = Math.max(most, ++inside);
      await sleep(2);
      inside--;
    };
    const locks = [...clients, ...clients].map((client) => client.getLock(trial.name));
    await Promise.all(locks.map((lock) => lock.withLock(() => lock.withLock(visit, WAIT), WAIT)));
    assert.equal(most, 1);
  },

  async 'a hold is renewed'(trial) {
    const lock = (await trial.locks(SHORT_LEASE)).getLock(trial.name);
    await lock.withLock(async () => {
      let least = Infinity;
      await eventually(async () => {
        const left = await lock.remainTimeToLive();
        least = Math.min(least, left);
        return left > least;
      }, 'Its time to live never rose');
    });
  },

  async 'a holder hears of a forced unlock'(trial) {
    const hold = await (await trial.locks()).getLock(trial.name).lock();
    assert.equal(await (await trial.locks()).getLock(trial.name).forceUnlock(), true);
    await eventually(() => hold.signal.aborted, 'Its signal did not abort');
  },

  async 'a latch opens at zero'(trial) {
    const latch = (await trial.locks()).getCountDownLatch(trial.name);
    await latch.trySetCount(2);
    await latch.countDown();
    assert.equal(await latch.getCount(), 1);
    const other = (await trial.locks()).getCountDownLatch(trial.name);
    await Promise.all([other.wait(WAIT), latch.countDown()]);
  },

  'a held lock is listed': {
    needs: ['open'],
    async run(trial) {
      const client = await trial.locks();
      const names = new Set<string>();
      await client.getLock(trial.name).withLock(async () => {
        for await (const { name } of client.listLocks(`${trial.name}*`)) names.add(name);
      });
      assert.deepEqual([...names], [trial.name]);
    },
  },
};
