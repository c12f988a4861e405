import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { scheduler } from 'node:timers/promises';

void test('timers that are faked before the library is loaded hold nothing up', async () => {
  mock.timers.enable();
  const { default: RedisMock } = await import('ioredis-mock');
  const { createLockClient } = await import('../../dist/index.js');
  const locks = createLockClient(new RedisMock());
  const holds = await Promise.all(['a', 'b'].map((name) => locks.getLock(name).tryLock()));
  assert.equal(await locks.detach(() => locks.getLock('a').tryLock()), null);
  await Promise.all(holds.map((hold) => hold.release()));
  await locks.getLock('a').withLock(async () => {
    const nested = locks.getLock('a').withLock(() => 'entered');
    for (let turn = 0; turn < 2; turn++) await scheduler.yield();
    assert.equal(await nested, 'entered');
  });
  await locks.shutdown();
});
