// What an application's unit tests may expect of ioredis-mock under fake timers, whichever runner they use.
const assert = require('node:assert/strict');
const { setImmediate: nextTurn } = require('node:timers/promises');
const RedisMock = require('ioredis-mock');
const { createLockClient } = require('../../dist');

/** `timers` has the runner's `install()`, `advance(ms)` and `uninstall()`. */
function defineScenes(test, timers) {
  let hosts = 0;

  /** `body` gets one lock, as each of two clients sees it, and then those clients. */
  const scene = (title, body) =>
    test(title, async () => {
      const host = `mock-${++hosts}`;
      const clients = [1, 2].map(() => createLockClient(new RedisMock({ host })));
      timers.install();
      try {
        await body(...clients.map((locks) => locks.getLock('k')), clients);
      } finally {
        timers.uninstall();
        await Promise.all(clients.map((locks) => locks.shutdown({ graceMs: 0 })));
      }
    });

  async function pass(ms, stepMs = 1000) {
    for (let passed = 0; passed < ms; passed += stepMs) {
      await nextTurn();
      await timers.advance(stepMs);
    }
    await nextTurn();
  }

  function observe(promise) {
    const seen = {};
    promise.then(
      (value) => (seen.value = value),
      (error) => (seen.code = error.code),
    );
    return seen;
  }

  scene('a wait ends at waitMs, and no sooner', async (lock, rival) => {
    await lock.lock();
    const wait = observe(rival.lock({ waitMs: 5000 }));
    await pass(4000);
    assert.deepEqual(wait, {});
    await pass(2000);
    assert.deepEqual(wait, { code: 'LOCK_TIMEOUT' });
  });

  scene('a fixed lease ends for its holder before a rival gets in', async (lock, rival) => {
    const hold = await lock.lock({ leaseMs: 5000 });
    await pass(4000);
    assert.deepEqual([hold.isValid, await rival.tryLock()], [true, null]);
    await pass(2000);
    assert.deepEqual([(await rival.tryLock()).isValid, hold.isValid, hold.signal.aborted], [true, false, true]);
  });

  scene('a waiter gets in when the lease ends', async (lock, rival) => {
    await lock.lock({ leaseMs: 3000 });
    const wait = observe(rival.withLock(() => 'in'));
    await pass(5000);
    assert.deepEqual(wait, { value: 'in' });
  });

  scene('a waiter queues before time has moved, and gets in after a release', async (_lock, _rival, clients) => {
    const [lock, rival] = clients.map((locks) => locks.getFairLock('k'));
    const hold = await lock.lock();
    const wait = observe(rival.withLock(() => 'in'));
    await nextTurn();
    await nextTurn();
    assert.equal((await lock.inspect()).queued, 1);
    await hold.release();
    await pass(10, 1);
    assert.deepEqual(wait, { value: 'in' });
  });

  scene('the watchdog renews', async (lock, rival) => {
    const hold = await lock.lock();
    await pass(90_000, 5000);
    assert.deepEqual([hold.isValid, await rival.tryLock()], [true, null]);
  });

  scene('one long step never leaves two valid holds', async (lock, rival) => {
    const hold = await lock.lock();
    await timers.advance(90_000);
    assert.equal(hold.isValid, (await rival.tryLock()) === null);
  });

  scene('a client outlasts the fake timers of one test', async (lock, rival) => {
    await lock.withLock(() => pass(20_000, 5000));
    timers.uninstall();
    await rival.withLock(() => {});
    timers.install();
    const hold = await lock.lock();
    const wait = observe(rival.lock({ waitMs: 2000 }));
    await pass(3000);
    await pass(40_000, 5000);
    assert.deepEqual([hold.isValid, wait], [true, { code: 'LOCK_TIMEOUT' }]);
  });
}

module.exports = { defineScenes };
