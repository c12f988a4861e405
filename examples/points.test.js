// A unit test of your own code, with no Redis server.
const RedisMock = require('ioredis-mock');
const { createLockClient } = require('relatch');

function createPoints(redis, locks) {
  return {
    add: (customer, amount) =>
      locks.getLock(`lock:${customer}`).withLock(async () => {
        await redis.set(customer, Number(await redis.get(customer)) + amount);
      }),
  };
}

test('concurrent additions are all counted', async () => {
  const redis = new RedisMock();
  const locks = createLockClient(redis);
  const points = createPoints(redis, locks);

  await Promise.all([points.add('ada', 1), points.add('ada', 2), points.add('ada', 3)]);

  expect(await redis.get('ada')).toBe('6');
  await locks.shutdown();
});
