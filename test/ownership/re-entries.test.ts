// How nested holds share a lock: turns, losses and time limits.
import { aborted, eventually, failsWith, inParallel, Room, scenesFor, staysPending } from '../support/stage';

const scene = scenesFor(['ioredis']);

describe('re-entries', () => {
  scene('take turns, at every depth', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const room = new Room();
    await lock.withLock(() => inParallel(4, () => lock.withLock(() => inParallel(4, () => lock.withLock(room.visit)))));
    expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
  });

  scene('keep the lock until the last has left, even after their parent', async (stage) => {
    const lock = (await stage.locks({ watchdogTimeoutMs: 1500 })).getLock('k');
    const rival = (await stage.locks()).getLock('k');
    const outer = await lock.lock();
    let leave;
    const mayLeave = new Promise((resolve) => (leave = resolve));
    const children = inParallel(2, () => outer.run(() => lock.withLock(() => mayLeave)));
    await eventually(async () => (await stage.admin.hvals('k'))[0] === '2');
    await lock.unlock();
    expect(await rival.tryLock({ waitMs: 1700 })).toBeNull();
    leave();
    await children;
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('may form a long chain, each starting the next before it leaves', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const outer = await lock.lock();
    let hold = await locks.detach(() => outer.run(() => lock.lock()));
    for (let link = 0; link < 8000; link++) {
      const previous = hold;
      hold = await locks.detach(() => previous.run(async () => lock.lock()));
      void previous.release();
    }
    await hold.release();
    expect(await lock.withLock(() => outer.isValid)).toBe(true);
  });

  scene('obey waitMs and signal while a sibling has the turn', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const outer = await lock.lock();
    const sibling = await locks.detach(() => outer.run(() => lock.lock()));
    expect(await lock.tryLock()).toBeNull();
    await failsWith(lock.lock({ waitMs: 20 }), 'LOCK_TIMEOUT');
    await expect(lock.lock({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ name: 'TimeoutError' });
    const next = lock.lock();
    expect(await staysPending(next)).toBe(true);
    await sibling.release();
    await (await next).release();
    await outer.release();
    expect(await stage.admin.dbsize()).toBe(0);
  });
});

describe('after a loss, re-entries', () => {
  scene('fail, and never recreate the lock', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const outer = await lock.lock();
    await stage.admin.del('k');
    await Promise.all([failsWith(lock.lock(), 'LOCK_LOST'), failsWith(lock.lock(), 'LOCK_LOST')]);
    expect([outer.signal.aborted, await stage.admin.dbsize()]).toEqual([true, 0]);
    await failsWith(lock.unlock(), 'LOCK_LOST');
    expect(await lock.tryLock()).not.toBeNull();
  });

  scene('fail however many other locks the task has used since', async (stage) => {
    const locks = await stage.locks();
    await locks.getLock('k').lock();
    await locks.getLock('k').forceUnlock();
    for (let index = 0; index < 100; index++) await (await locks.getLock(`other ${index}`).lock()).release();
    await failsWith(locks.getLock('k').lock(), 'LOCK_LOST');
  });

  scene('fail once, and then ask Redis afresh', async (stage) => {
    const lock = (await stage.locks()).getFencedLock('k');
    const first = await lock.lock();
    await stage.admin.del('k');
    const rival = await (await stage.locks()).getFencedLock('k').lock();
    await failsWith(lock.lock(), 'LOCK_LOST');
    expect(await lock.tryLock()).toBeNull();
    await rival.release();
    const second = await lock.lock();
    expect([first.isValid, second.isValid, second.token > rival.token]).toEqual([false, true, true]);
    await lock.unlock();
    expect(await stage.admin.exists('k')).toBe(0);
  });
});

describe('time limits', () => {
  scene('a fixed lease that was left to lapse does not stop its task from locking again', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    await aborted((await lock.lock({ leaseMs: 200 })).signal);
    expect((await lock.lock()).isValid).toBe(true);
    await lock.unlock();
    const overrun = lock.withLock(({ signal }) => aborted(signal).then(() => lock.lock()), { leaseMs: 200 });
    await failsWith(overrun, 'LOCK_LOST');
  });

  scene('maxHoldMs binds the re-entries of its hold', async (stage) => {
    const lock = (await stage.locks({ watchdogTimeoutMs: 1500 })).getLock('k');
    const rival = (await stage.locks()).getLock('k');
    let successor;
    const stuck = async () => void (successor = await rival.tryLock({ waitMs: 10_000 }));
    await failsWith(
      lock.withLock(() => lock.withLock(stuck), { maxHoldMs: 1000 }),
      'LOCK_LOST',
    );
    expect(successor?.isValid).toBe(true);
  });

  scene('a nested call that has left does not keep a short lease alive', async (stage) => {
    const lock = (await stage.locks({ watchdogTimeoutMs: 60_000 })).getLock('k');
    const rival = (await stage.locks()).getLock('k');
    const hold = await lock.lock({ leaseMs: 1000 });
    await lock.withLock(() => {});
    expect(await rival.tryLock({ waitMs: 10_000 })).not.toBeNull();
    expect(hold.isValid).toBe(false);
  });

  scene('a nested call that is still open outlives a short lease', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const rival = (await stage.locks()).getLock('k');
    await lock.lock({ leaseMs: 1000 });
    expect(await lock.withLock(() => rival.tryLock({ waitMs: 1300 }))).toBeNull();
  });
});

describe('a retry loop lets timers run', () => {
  const MOST_TRIES = 5000;

  /** Repeats an attempt that fails, until a timer fires. Resolves with the distinct outcomes. */
  async function retryUntilTimer(attempt) {
    const outcomes = new Set();
    let hasFired = false;
    setTimeout(() => (hasFired = true), 1);
    for (let tries = 0; !hasFired; tries++) {
      if (tries === MOST_TRIES) throw new Error('The timer was starved');
      try {
        outcomes.add(await attempt());
      } catch (error) {
        outcomes.add(error.name === 'AbortError' ? error.name : error.code);
      }
    }
    return [...outcomes];
  }

  describe.each([
    ['lock', (lock, options?) => lock.lock(options)],
    ['withLock', (lock, options?) => lock.withLock(() => {}, options)],
  ])('around %s', (_call, ask) => {
    scene('on LOCK_LOST', async (stage) => {
      const lock = (await stage.locks()).getLock('k');
      const rival = (await stage.locks()).getLock('k');
      const hold = await lock.lock();
      await lock.forceUnlock();
      await aborted(hold.signal);
      await rival.lock();
      const askAsHolder = () => hold.run(() => ask(lock, { waitMs: 0 }));
      const outcomes = [...(await retryUntilTimer(askAsHolder)), ...(await retryUntilTimer(askAsHolder))];
      expect([...new Set(outcomes)]).toEqual(['LOCK_LOST', 'LOCK_TIMEOUT']);
    });

    scene('on LOCK_REENTRY', async (stage) => {
      const lock = (await stage.locks()).getNonReentrantLock('k');
      await lock.lock();
      expect(await retryUntilTimer(() => ask(lock))).toEqual(['LOCK_REENTRY']);
    });

    scene('on an aborted signal, outside a hold and inside', async (stage) => {
      const lock = (await stage.locks()).getLock('k');
      const retry = () => retryUntilTimer(() => ask(lock, { signal: AbortSignal.abort() }));
      expect([await retry(), await lock.withLock(retry)]).toEqual([['AbortError'], ['AbortError']]);
    });

    scene('on a closed client', async (stage) => {
      const locks = await stage.locks();
      const lock = locks.getLock('k');
      await locks.shutdown();
      expect(await retryUntilTimer(() => ask(lock))).toEqual(['CLIENT_CLOSED']);
    });

    scene('while a sibling has the turn', async (stage) => {
      const locks = await stage.locks();
      const lock = locks.getLock('k');
      const outer = await lock.lock();
      await locks.detach(() => outer.run(() => lock.lock()));
      expect(await retryUntilTimer(() => ask(lock, { waitMs: 0 }))).toEqual(['LOCK_TIMEOUT']);
    });
  });

  scene('around tryLock, while a sibling has the turn', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const outer = await lock.lock();
    await locks.detach(() => outer.run(() => lock.lock()));
    expect(await retryUntilTimer(() => lock.tryLock())).toEqual([null]);
  });
});
