// Which hold `unlock()` means. It never frees somebody else's work.
import { aborted, eventually, failsWith, inParallel, scenesFor, sleep } from '../support/stage';

const scene = scenesFor(['ioredis']);

const serviceOn = (lock, options?) => ({
  start: async () => void (await lock.lock(options)),
  stop: () => lock.unlock(),
});

describe('unlock by a task with no hold of its own', () => {
  scene('releases the one hold of its object, time after time', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await lock.lock();
    await lock.unlock();
    for (let round = 0; round < 3; round++) {
      await locks.detach(serviceOn(lock).start);
      await locks.detach(serviceOn(lock).stop);
    }
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('releases it only once the task that took it has finished', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const service = serviceOn(lock);
    let finish;
    const starter = locks.detach(async () => {
      await service.start();
      await new Promise((resolve) => (finish = resolve));
    });
    await eventually(() => finish);
    await failsWith(locks.detach(service.stop), 'LOCK_NOT_HELD');
    expect(await stage.admin.exists('k')).toBe(1);
    finish();
    await starter;
    await locks.detach(service.stop);
    expect(await stage.admin.exists('k')).toBe(0);
  });

  scene('frees nobody through another object', async (stage) => {
    const locks = await stage.locks();
    await locks.detach(serviceOn(locks.getLock('k')).start);
    await failsWith(locks.getLock('k').unlock(), 'LOCK_NOT_HELD');
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene('frees nobody after a helper of its own was refused', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await locks.detach(serviceOn(lock).start);
    await (async () => void (await lock.tryLock()))();
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene('frees nobody after its own attempt failed, or for a second time', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const strangerStarts = () => locks.detach(serviceOn(lock).start);
    await lock.lock();
    await lock.unlock();
    await strangerStarts();
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
    await locks.detach(() => lock.unlock());

    const remote = await (await stage.locks()).getLock('k').lock();
    expect(await lock.tryLock()).toBeNull();
    await remote.release();
    await strangerStarts();
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene('frees nobody if it is a stale holder', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await aborted((await lock.lock({ leaseMs: 200 })).signal);
    await locks.detach(serviceOn(lock).start);
    await failsWith(lock.unlock(), 'LOCK_LOST');
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene('frees nobody while its object has a lapsed hold and a live one', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await locks.detach(serviceOn(lock, { leaseMs: 200 }).start);
    await locks.detach(serviceOn(lock).start);
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene('frees nobody however many locks it has used since it failed', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const remote = await (await stage.locks()).getLock('k').lock();
    await lock.tryLock();
    await remote.release();
    await locks.detach(serviceOn(lock).start);
    for (let index = 0; index < 200; index++) await (await locks.getLock(`other ${index}`).lock()).release();
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
  });

  scene('frees nobody when its failure is the oldest of its last 100', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await locks.detach(serviceOn(lock).start);
    expect(await lock.tryLock()).toBeNull();
    for (let index = 0; index < 99; index++) {
      await expect(locks.getLock(`other ${index}`).lock({ signal: AbortSignal.abort() })).rejects.toBeDefined();
    }
    for (let turn = 0; turn < 500; turn++) await Promise.resolve();
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene('counts as having no record once its own release is long past', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await lock.lock();
    await lock.unlock();
    await locks.detach(serviceOn(lock).start);
    for (let turn = 0; turn < 500; turn++) await Promise.resolve();
    await lock.unlock();
    expect(await stage.admin.exists('k')).toBe(0);
  });

  scene('does not free a running withLock', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await lock.withLock(() => locks.detach(() => failsWith(lock.unlock(), 'LOCK_NOT_HELD')));
  });

  scene('frees no worker that it started after its own attempt failed', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const remote = await (await stage.locks()).getLock('k').lock();
    await lock.tryLock();
    await remote.release();
    await locks.detach(serviceOn(lock).start);
    await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
  });

  scene("does not reach the caller's hold after losing the turn to a sibling", async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const outer = await lock.lock();
    const outcomes = await inParallel(2, async () => {
      await lock.tryLock();
      return [await lock.isHeldByCurrentTask(), await lock.unlock().catch((error) => error.code)];
    });
    expect([outcomes.flat(), outer.isValid]).toEqual([[true, undefined, false, 'LOCK_NOT_HELD'], true]);
    await lock.unlock();
  });
});

const styles = {
  'on the lock': (locks) => {
    const lock = locks.getLock('k');
    return { acquire: (options?) => lock.lock(options), release: () => lock.unlock() };
  },
  'through a service': (locks) => ({
    async acquire(options?) {
      await sleep(1);
      await locks.getLock('k').lock(options);
    },
    async release() {
      await sleep(1);
      await locks.getLock('k').unlock();
    },
  }),
};

describe.each(Object.entries(styles))('after a failed attempt %s', (_style, serviceOf) => {
  scene('unlock rejects with the same error, and frees nobody', async (stage) => {
    const locks = await stage.locks();
    const service = serviceOf(locks);
    await locks.detach(service.acquire);
    let failure;
    try {
      await service.acquire({ waitMs: 10 });
    } catch (error) {
      failure = error;
    }
    expect(failure.code).toBe('LOCK_TIMEOUT');
    await expect(service.release()).rejects.toBe(failure);
    expect(await stage.admin.exists('k')).toBe(1);
  });

  scene("a callee's finally does not reach its caller's hold", async (stage) => {
    const locks = await stage.locks();
    const [outer, inner] = [serviceOf(locks), serviceOf(locks)];
    const reason = new Error('Cancelled');
    const callee = async () => {
      try {
        await inner.acquire({ signal: AbortSignal.abort(reason) });
      } finally {
        await inner.release();
      }
    };
    await outer.acquire();
    await expect(callee()).rejects.toBe(reason);
    expect(await stage.admin.hvals('k')).toEqual(['1']);
    await outer.release();
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('the function that has the hold can still query and unlock it', async (stage) => {
    const locks = await stage.locks();
    const service = serviceOf(locks);
    await service.acquire();
    try {
      await service.acquire({ signal: AbortSignal.abort() });
    } catch {
      expect(await locks.getLock('k').isHeldByCurrentTask()).toBe(true);
      await service.release();
    }
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('a later success replaces the failure', async (stage) => {
    const service = serviceOf(await stage.locks());
    await expect(service.acquire({ signal: AbortSignal.abort() })).rejects.toBeDefined();
    await service.acquire();
    await service.release();
    await failsWith(service.release(), 'LOCK_NOT_HELD');
  });
});

scene("the unlock() of a nested call that has failed leaves its withLock's hold alone", async (stage) => {
  const locks = await stage.locks();
  const lock = locks.getLock('k');
  for (const outer of [lock, locks.getMultiLock(['k', 'l'])]) {
    await outer.withLock(async (hold) => {
      await lock.lock({ signal: AbortSignal.abort('enough') }).catch(() => {});
      await expect(lock.unlock()).rejects.toBe('enough');
      expect([hold.isValid, await lock.getHoldCount()]).toEqual([true, 1]);
    });
  }
  await stage.untilEmpty();
});

scene('after a nested call that has failed, unlock() in hold.run still frees a bare hold', async (stage) => {
  const lock = (await stage.locks()).getLock('k');
  const hold = await lock.lock();
  await hold.run(async () => {
    await lock.lock({ signal: AbortSignal.abort() }).catch(() => {});
    await lock.unlock();
  });
  expect(await stage.admin.exists('k')).toBe(0);
});

scene("a stranger's unlock() releases its object's one hold after a re-entry through that object", async (stage) => {
  const locks = await stage.locks();
  const lock = locks.getLock('k');
  await locks.detach(async () => {
    await lock.lock();
    await lock.lock();
    await lock.unlock();
  });
  await locks.detach(serviceOn(lock).stop);
  expect(await stage.admin.exists('k')).toBe(0);
});
