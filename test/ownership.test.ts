import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import { aborted, failsWith, inParallel, Room, scenesFor, sleep, staysPending } from './support/stage';

const scene = scenesFor(['ioredis']);

describe('who owns a hold', () => {
  scene('the code after the await, and all that it calls, through any lock object', async (stage) => {
    const locks = await stage.locks();
    const depth = async (levels) => {
      await sleep(1);
      await locks.getLock('k').lock();
      const deepest = levels > 1 ? await depth(levels - 1) : await stage.admin.hvals('k');
      await locks.getLock('k').unlock();
      return deepest;
    };
    expect(await depth(40)).toEqual(['40']);
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('a chain of then and finally, even while others wait on the same object', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const room = new Room();
    await inParallel(10, () =>
      lock
        .lock()
        .then(room.visit)
        .then(() => lock.withLock(room.visit))
        .finally(() => lock.unlock()),
    );
    expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
  });

  scene('a thenable that withLock returns, which starts work only when awaited', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    // oxlint-disable-next-line unicorn/no-thenable
    const lazy = { then: (resolve) => resolve(lock.getHoldCount()) };
    expect(await lock.withLock(() => lazy)).toBe(1);
  });

  scene('not a sibling from the same tick', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const taking = lock.lock();
    const sibling = (async () => (await sleep(50), lock.tryLock()))();
    await taking;
    expect(await sibling).toBeNull();
  });

  scene('not a timer or a later event, unless the hold is lent with run', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const hold = await lock.lock();
    const emitter = new EventEmitter();
    const onEvent = (ask) => new Promise((resolve) => emitter.once('go', () => resolve(ask())));
    const answers = [onEvent(() => lock.isHeldByCurrentTask()), onEvent(() => hold.run(() => lock.getHoldCount()))];
    setTimeout(() => emitter.emit('go'), 1);
    expect(await Promise.all(answers)).toEqual([false, 1]);
  });

  scene('not a detached task, nor the same task through another client', async (stage) => {
    const [locks, other] = [await stage.locks(), await stage.locks()];
    await locks.getLock('k').lock();
    expect(await locks.detach(() => locks.getLock('k').tryLock())).toBeNull();
    expect(await other.getLock('k').tryLock()).toBeNull();
    await failsWith(other.getLock('k').unlock(), 'LOCK_NOT_HELD');
  });

  scene('not an abort listener, whichever task notices the loss', async (stage) => {
    const locks = await stage.locks();
    await locks.getLock('other').lock();
    const hold = await locks.getLock('k').lock();
    const seen = new Promise((resolve) =>
      hold.signal.addEventListener('abort', () => resolve(locks.getLock('other').isHeldByCurrentTask())),
    );
    await locks.getLock('k').forceUnlock();
    expect(await seen).toBe(false);
  });

  scene('it holds beside a tracer that starts later', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    await lock.lock();
    const tracer = createHook({ init() {} }).enable();
    stage.onClose(() => tracer.disable());
    expect(await new AsyncLocalStorage().run('request', () => lock.withLock(() => lock.getHoldCount()))).toBe(2);
  });

  scene('a task with thousands of locks finds each, in any order', async (stage) => {
    const locks = await stage.locks();
    for (let index = 0; index < 2000; index++) await locks.getLock(`k${index}`).lock();
    for (let step = 0; step < 2000; step++) await locks.getLock(`k${(step * 7) % 2000}`).unlock();
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('a loop of locks leaks nothing', async (stage) => {
    const child = stage.program(`
      const heapAfter = async (turns) => {
        for (let turn = 0; turn < turns; turn++) {
          await locks.getLock('k' + turn).lock();
          await locks.getLock('k' + turn).unlock();
          if (turn % 4 === 0) await locks.getLock('lapses' + turn).tryLock({ leaseMs: 250 });
          if (turn % 2000 === 1999) gc(), heap.push(process.memoryUsage().heapUsed), await sleep(250);
        }
      };
      const heap = [];
      await heapAfter(16000);
      console.log((heap[7] - heap[2]) / 10000);
      disconnect(redis);`);
    expect(await child.ended).toBe(0);
    expect(Number(child.output)).toBeLessThan(100);
  });
});

describe('re-entries', () => {
  scene('take turns, at every depth', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const room = new Room();
    await lock.withLock(() => inParallel(4, () => lock.withLock(() => inParallel(4, () => lock.withLock(room.visit)))));
    expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
  });

  scene('keep the lock until the last has left, even after their parent', async (stage) => {
    const lock = (await stage.locks({ watchdogTimeoutMs: 900 })).getLock('k');
    const rival = (await stage.locks()).getLock('k');
    await lock.lock();
    const children = inParallel(2, () => lock.withLock(() => sleep(700)));
    await lock.unlock();
    expect(await rival.tryLock({ waitMs: 1000 })).toBeNull();
    await children;
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('may form a long chain, each starting the next before it leaves', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const outer = await lock.lock();
    let hold = await (async () => lock.lock())();
    for (let link = 0; link < 8000; link++) {
      const previous = hold;
      hold = await previous.run(async () => lock.lock());
      void previous.release();
    }
    await hold.release();
    expect(await lock.withLock(() => outer.isValid)).toBe(true);
  });

  scene('obey waitMs and signal while a sibling has the turn', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    const outer = await lock.lock();
    const sibling = await (async () => lock.lock())();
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

  scene('fail when the lock is lost, and never recreate it', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const outer = await lock.lock();
    await stage.admin.del('k');
    await Promise.all([failsWith(lock.lock(), 'LOCK_LOST'), failsWith(lock.lock(), 'LOCK_LOST')]);
    expect([outer.signal.aborted, await stage.admin.dbsize()]).toEqual([true, 0]);
    await failsWith(lock.unlock(), 'LOCK_LOST');
    expect(await lock.tryLock()).not.toBeNull();
  });

  scene('fail however many other locks the task has used since the loss', async (stage) => {
    const locks = await stage.locks();
    await locks.getLock('k').lock();
    await locks.getLock('k').forceUnlock();
    for (let index = 0; index < 100; index++) await (await locks.getLock(`other ${index}`).lock()).release();
    await failsWith(locks.getLock('k').lock(), 'LOCK_LOST');
  });

  scene('a fixed lease that was left to lapse does not stop its task from locking again', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    await aborted((await lock.lock({ leaseMs: 200 })).signal);
    expect((await lock.lock()).isValid).toBe(true);
    await lock.unlock();
    const overrun = lock.withLock(({ signal }) => aborted(signal).then(() => lock.lock()), { leaseMs: 200 });
    await failsWith(overrun, 'LOCK_LOST');
  });
});

describe('unlock by a task with no hold of its own', () => {
  const serviceOn = (lock, options?) => ({
    start: async () => void (await lock.lock(options)),
    stop: () => lock.unlock(),
  });

  scene('releases the one hold of its object, time after time', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    await lock.lock();
    await lock.unlock();
    for (let round = 0; round < 3; round++) {
      await serviceOn(lock).start();
      await serviceOn(lock).stop();
    }
    expect(await stage.admin.dbsize()).toBe(0);
  });

  scene('frees nobody once the object has seen another attempt', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    await serviceOn(lock).start();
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
    const lock = (await stage.locks()).getLock('k');
    await serviceOn(lock, { leaseMs: 200 }).start();
    await serviceOn(lock).start();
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

  scene('does not free a running withLock', async (stage) => {
    const locks = await stage.locks();
    const lock = locks.getLock('k');
    await lock.withLock(() => locks.detach(() => failsWith(lock.unlock(), 'LOCK_NOT_HELD')));
  });

  scene('frees no worker that it started after its own attempt failed', async (stage) => {
    const lock = (await stage.locks()).getLock('k');
    const remote = await (await stage.locks()).getLock('k').lock();
    await lock.tryLock();
    await remote.release();
    await serviceOn(lock).start();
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

  scene("does not reach the caller's hold after a failed re-entry through another object", async (stage) => {
    const locks = await stage.locks();
    const outer = await locks.getLock('k').lock();
    const inner = locks.getLock('k');
    try {
      await inner.lock({ signal: AbortSignal.abort() });
    } catch {
      await failsWith(inner.unlock(), 'LOCK_NOT_HELD');
    }
    expect(outer.isValid).toBe(true);
  });
});

scene('await using releases at the end of the block', async (stage) => {
  const lock = (await stage.locks()).getLock('k');
  {
    await using hold = await lock.lock();
    expect([hold.isValid, await lock.getHoldCount()]).toEqual([true, 1]);
  }
  expect(await lock.isLocked()).toBe(false);
});
