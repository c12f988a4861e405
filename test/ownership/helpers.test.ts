// A hold returns from a helper to whoever awaits it, and to nobody else.
import { eventually, failsWith, inParallel, Room, scenesFor, sleep } from '../support/stage';

const scene = scenesFor(['ioredis']);

/** A task that is disowned waits for itself. This makes that a failure rather than a hang. */
const PATIENT = { waitMs: 10_000 };
const CACHED = Promise.resolve('cached');
/** Under jest, `sleep` gives a promise of another realm, which `Promise.all` treats as any thenable. */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const never = () => new Promise(() => {});
// oxlint-disable-next-line unicorn/no-thenable
const lazily = (work) => ({ then: (resolve, reject) => work().then(resolve, reject) });

async function descend(take, levels) {
  await sleep(0);
  await (levels > 0 ? descend(take, levels - 1) : take());
}

/** What compilers make of an async function for ES2015. */
function drive(generator) {
  return new Promise((resolve, reject) => {
    const advance = ({ done, value }) => {
      if (done) resolve(value);
      else Promise.resolve(value).then((result) => advance(generator.next(result)), reject);
    };
    advance(generator.next());
  });
}

const helpers = {
  'awaits the lock': async (take) => void (await take()),
  'is 20 calls deep': (take) => descend(take, 20),
  "returns the lock's promise": async (take) => take(),
  "returns the lock's promise after other work": async (take) => (await sleep(1), take()),
  'returns a new promise': async (take) => (await take(), sleep(2)),
  "returns another async function's promise": async (take) => (await take(), descend(() => {}, 2)),
  'returns an older promise that is pending': async (take) => {
    let finish;
    const older = new Promise((resolve) => (finish = resolve));
    await take();
    setTimeout(() => finish(), 2);
    return older;
  },
  'returns a cached promise': async (take) => (await take(), CACHED),
  'returns a lazy thenable that re-enters': async (take, lock) => {
    await take();
    return lazily(() => lock.withLock(() => sleep(1), PATIENT));
  },
  'returns a lazy thenable that locks': async (take) => lazily(take),
  'returns Promise.all of other work': async (take) => (await take(), Promise.all([sleep(1), descend(() => {}, 1)])),
  'returns Promise.all of re-entries': async (take, lock) => {
    await take();
    return inParallel(2, () => lock.withLock(() => sleep(1), PATIENT));
  },
  'returns Promise.all with the lock first': (take) => Promise.all([take(), pause(30)]),
  'returns Promise.all with the lock last': (take) => Promise.all([CACHED, take()]),
  'returns Promise.all with the lock in the middle': (take) => Promise.all([CACHED, take(), pause(30)]),
  'is a chain of then': (take) =>
    sleep(1)
      .then(take)
      .then(() => sleep(1))
      .then(() => 'done'),
  'is a chain of catch and finally': (take) =>
    take()
      .catch(() => {})
      .finally(() => sleep(1)),
  'wraps then(resolve, reject)': (take) => new Promise((resolve, reject) => take().then(resolve, reject)),
  'wraps then(resolve).catch(reject)': (take) => new Promise((resolve, reject) => take().then(resolve).catch(reject)),
  'wraps nested thens': (take) =>
    new Promise((resolve, reject) => void take().then(() => pause(1).then(resolve), reject)),
  'races a timeout': (take) => Promise.race([take(), never()]),
  'leaves work behind as it ends': async (take) => (await take(), void sleep(2).then(() => {})),
  'is a generator': async (take) => {
    async function* open() {
      await take();
      yield;
    }
    await open().next();
  },
  'is compiled for ES2015': (take) => {
    function* body() {
      yield sleep(1);
      yield take();
      yield sleep(1);
    }
    return drive(body());
  },
};

describe('the caller owns the hold of a helper that', () => {
  for (const [title, helper] of Object.entries(helpers)) {
    scene(title, async (stage) => {
      const locks = await stage.locks();
      // A new object each time, since an object's one hold could be released without ownership.
      const lock = () => locks.getLock('k');
      const room = new Room();
      const request = async () => {
        await helper(() => lock().lock(PATIENT), lock());
        const count = await lock().withLock(async () => (await room.visit(), lock().getHoldCount()), { waitMs: 0 });
        await lock().unlock();
        return count;
      };
      expect(await inParallel(3, () => locks.detach(request))).toEqual([2, 2, 2]);
      expect([room.most, await stage.admin.dbsize()]).toEqual([1, 0]);
    });
  }

  scene('throws after locking', async (stage) => {
    const locks = await stage.locks();
    const helper = async () => {
      await locks.getLock('k').lock();
      throw new Error('Invalid');
    };
    try {
      await helper();
    } catch {
      await locks.getLock('k').unlock();
    }
    expect(await stage.admin.dbsize()).toBe(0);
  });
});

scene('a generator keeps its hold across a yield, and shares it with the loop', async (stage) => {
  const locks = await stage.locks();
  async function* rows() {
    await locks.getLock('k').lock(PATIENT);
    try {
      yield* [1, 2, 3];
    } finally {
      await locks.getLock('k').unlock();
    }
  }
  const read = async () => {
    const counts = [];
    for await (const row of rows()) {
      counts.push(await locks.getLock('k').getHoldCount());
      if (row === 2) break;
    }
    return counts;
  };
  expect((await inParallel(2, read)).flat()).toEqual([1, 1, 1, 1]);
  expect(await stage.admin.dbsize()).toBe(0);
});

describe('nothing goes to', () => {
  async function expectStranger(locks) {
    expect(await locks.getLock('k').isHeldByCurrentTask()).toBe(false);
    await failsWith(locks.getLock('k').unlock(), 'LOCK_NOT_HELD');
    expect(await locks.getLock('k').tryLock()).toBeNull();
  }

  scene('the other awaiters of a single-flight promise that a helper returns', async (stage) => {
    const locks = await stage.locks();
    let land;
    const flight = new Promise((resolve) => (land = resolve));
    const join = () => locks.detach(async () => (await flight, await expectStranger(locks)));
    const early = join();
    const helper = async () => {
      await locks.getLock('k').lock();
      setTimeout(() => land(), 5);
      return flight;
    };
    await helper();
    await early;
    await join();
    await locks.getLock('k').unlock();
    expect(await stage.admin.dbsize()).toBe(0);
  });

  const wakers = {
    'and works on': async (lock, wake) => (await lock.lock(), wake(), await sleep(5)),
    'as its last act': async (lock, wake) => (await lock.lock(), wake()),
    'from a callee': async (lock, wake) => (await lock.lock(), await descend(wake, 1)),
    'from a chain': (lock, wake) =>
      lock
        .lock()
        .then(wake)
        .then(() => sleep(5)),
  };
  for (const [how, waker] of Object.entries(wakers)) {
    scene(`a stranger whom the holder wakes ${how}`, async (stage) => {
      const locks = await stage.locks();
      let wake;
      let isChecked = false;
      const signal = new Promise((resolve) => (wake = resolve));
      const holder = locks.detach(async () => {
        await waker(locks.getLock('k'), wake);
        await eventually(() => isChecked);
        await locks.getLock('k').unlock();
      });
      await signal;
      await expectStranger(locks).finally(() => (isChecked = true));
      await holder;
      expect(await stage.admin.dbsize()).toBe(0);
    });
  }

  for (const title of ['awaits the lock', "returns the lock's promise", 'returns a new promise', 'races a timeout']) {
    scene(`the caller of detach, around a helper that ${title}`, async (stage) => {
      const locks = await stage.locks();
      await locks.detach(() => helpers[title](() => locks.getLock('k').lock()));
      await expectStranger(locks);
    });
  }

  scene('a caller that does not await the helper', async (stage) => {
    const locks = await stage.locks();
    void descend(() => locks.getLock('k').lock(), 1);
    await eventually(() => stage.admin.exists('k'));
    await expectStranger(locks);
  });
});
