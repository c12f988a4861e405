// Each library as its README uses it, with its default retry delay and no limit on attempts.
//
// A locker has `redis`, the application's connection, and `cycle(name, inside)`, which locks, awaits `inside` if
// there is one, and unlocks.
const { connect } = require('../../test/support/clients');
const { Scope } = require('../../test/support/scope');

const LEASE_MS = 30_000;

const open = (client, target, options) => connect(new Scope(), client, target, options);

async function relatch(client, { target, options, factory = 'getLock' }) {
  const redis = await open(client, target);
  const locks = require('../../dist').createLockClient(redis, options);
  async function cycle(name, inside) {
    const lock = locks[factory](name);
    await lock.lock();
    if (inside) await inside();
    await lock.unlock();
  }
  return { redis, locks, cycle };
}

async function redisSemaphore({ target }, redisOptions) {
  const { Mutex } = require('redis-semaphore');
  const redis = await open('ioredis', target, redisOptions);
  async function cycle(name, inside) {
    const mutex = new Mutex(redis, name, { acquireTimeout: Infinity });
    await mutex.acquire();
    if (inside) await inside();
    await mutex.release();
  }
  return { redis, cycle };
}

async function redlock({ target }) {
  const Redlock = require('redlock');
  const redis = await open('ioredis', target);
  const locks = new Redlock([redis], { retryCount: -1 });
  async function cycle(name, inside) {
    const lock = await locks.lock(name, LEASE_MS);
    if (inside) await inside();
    await lock.unlock();
  }
  return { redis, cycle };
}

async function verrou({ target }) {
  const { LockFactory } = await import('@verrou/core');
  const { RedisStore } = await import('@verrou/core/drivers/redis');
  const redis = await open('ioredis', target);
  const locks = new LockFactory(new RedisStore({ connection: redis }));
  async function cycle(name, inside) {
    const lock = locks.createLock(name);
    await lock.acquire();
    if (inside) await inside();
    await lock.release();
  }
  return { redis, cycle };
}

async function nodeRedisson({ target }) {
  const { Redisson } = require('node-redisson');
  // It adds a listener for each waiter, and Node would warn of a leak.
  require('node:events').setMaxListeners(0);
  const locks = new Redisson({ redis: { options: target } });
  await locks.redis.ping();
  async function cycle(name, inside) {
    const lock = locks.getLock(name);
    await lock.lock();
    if (inside) await inside();
    await lock.unlock();
  }
  return { redis: locks.redis, cycle };
}

async function pings({ target }) {
  const redis = await open('ioredis', target);
  async function cycle() {
    await redis.ping();
    await redis.ping();
  }
  return { redis, cycle };
}

module.exports = {
  relatch: (setup) => relatch('ioredis', setup),
  'relatch-node-redis': (setup) => relatch('node-redis', setup),
  'redis-semaphore': (setup) => redisSemaphore(setup),
  'redis-semaphore-pipelined': (setup) => redisSemaphore(setup, { enableAutoPipelining: true }),
  redlock,
  verrou,
  'node-redisson': nodeRedisson,
  pings,
};
