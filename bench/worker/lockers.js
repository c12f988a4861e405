// Each library as its README uses it, with its default retry delay and no limit on attempts.
//
// A locker has `redis`, the application's connection, and `kinds`. Each of those takes a size, if it has one, and
// returns `cycle(name, inside)`, which locks, awaits `inside` if there is one, and unlocks.
const { connect } = require('../../test/support/clients');
const { Scope } = require('../../test/support/scope');

const LEASE_MS = 30_000;
const PERMITS = 4;

const open = (client, target, options) => connect(new Scope(), client, target, options);
/** A client for each server of a quorum, or the one for any other target. */
const openEach = (client, target, options) =>
  Promise.all((target.quorum ?? [target]).map((each) => open(client, each, options)));
const membersOf = (name, size) => Array.from({ length: size }, (_, index) => `${name}:${index}`);
const nothing = () => {};

const lockAndUnlock = (get) => async (name, inside) => {
  const lock = get(name);
  await lock.lock();
  if (inside) await inside();
  await lock.unlock();
};

const acquireAndRelease = (get) => async (name, inside) => {
  const lock = get(name);
  await lock.acquire();
  if (inside) await inside();
  await lock.release();
};

/** All three use one object, which is how node-redisson knows the owner. */
function threeDeep(get) {
  const within = lockAndUnlock((lock) => lock);
  return (name, inside) => {
    const lock = get(name);
    return within(lock, () => within(lock, () => within(lock, inside)));
  };
}

async function relatch(client, { target, options }) {
  return relatchOn(await openEach(client, target), options);
}

/** Bun's client cannot be described to the renewal thread. */
function relatchOnBun({ target: { host, port }, options }) {
  return relatchOn([new globalThis.Bun.RedisClient(`redis://${host}:${port}`)], { maxBlockMs: 0, ...options });
}

function relatchOn(clients, options) {
  const [redis] = clients;
  const locks = require('relatch').createLockClient(clients, options);
  const { signal } = new AbortController();
  const kinds = {
    lock: () => lockAndUnlock((name) => locks.getLock(name)),
    withLock: () => (name, inside) => locks.getLock(name).withLock(inside ?? nothing),
    nested: () => threeDeep((name) => locks.getLock(name)),
    detached: () => (name, inside) => locks.getLock(name).withLock(inside ? () => locks.detach(inside) : nothing),
    options: () => (name, inside) =>
      locks.getLock(name).withLock(inside ?? nothing, { signal, waitMs: LEASE_MS, label: 'benchmark' }),
    fenced: () => lockAndUnlock((name) => locks.getFencedLock(name)),
    fair: () => lockAndUnlock((name) => locks.getFairLock(name)),
    nonReentrant: () => lockAndUnlock((name) => locks.getNonReentrantLock(name)),
    simple: () => lockAndUnlock((name) => locks.getSimpleLock(name)),
    read: () => lockAndUnlock((name) => locks.getReadWriteLock(name).readLock()),
    write: () => lockAndUnlock((name) => locks.getReadWriteLock(name).writeLock()),
    multi: (size) => lockAndUnlock((name) => locks.getMultiLock(membersOf(name, size))),
    tryWithLock: () => (name) => locks.getLock(name).tryWithLock(nothing),
    minHold: () => (name) => locks.getLock(name).withLock(nothing, { minHoldMs: 100 }),
    extend: () => (name) => locks.getLock(name).withLock((hold) => hold.extend(2 * LEASE_MS)),
    transfer: () => async (name) => {
      const sent = await locks.getLock(name).lock();
      const adopted = await locks.adopt(await sent.transfer({ leaseMs: LEASE_MS }));
      await adopted.release();
    },
    semaphore: (permits) => async (name, inside) => {
      const hold = await locks.getSemaphore(name, { permits: PERMITS }).acquire({ permits });
      if (inside) await inside();
      await hold.release();
    },
    latch: () => async (name, inside) => {
      const latch = locks.getCountDownLatch(name);
      await latch.trySetCount(1);
      if (inside) await inside();
      await latch.countDown();
      await latch.wait();
    },
  };
  return { redis: redis.glide ?? redis, locks, kinds };
}

async function redisSemaphore({ target }, redisOptions) {
  const { MultiSemaphore, Mutex, RedlockMutex, Semaphore } = require('redis-semaphore');
  const clients = await openEach('ioredis', target, redisOptions);
  const [redis] = clients;
  const options = { acquireTimeout: Infinity };
  const lock = () =>
    acquireAndRelease((name) =>
      target.quorum ? new RedlockMutex(clients, name, options) : new Mutex(redis, name, options),
    );
  const semaphore = (permits) =>
    acquireAndRelease((name) =>
      permits === 1
        ? new Semaphore(redis, name, PERMITS, options)
        : new MultiSemaphore(redis, name, PERMITS, permits, options),
    );
  return { redis, kinds: { lock, nonReentrant: lock, semaphore } };
}

async function redlock({ target }) {
  const Redlock = require('redlock');
  const clients = await openEach('ioredis', target);
  const locks = new Redlock(clients, { retryCount: -1 });
  const lock = (size) => async (name, inside) => {
    const held = await locks.lock(size ? membersOf(name, size) : name, LEASE_MS);
    if (inside) await inside();
    await held.unlock();
  };
  return { redis: clients[0], kinds: { lock, multi: lock } };
}

async function verrou({ target }) {
  const { LockFactory } = await import('@verrou/core');
  const { RedisStore } = await import('@verrou/core/drivers/redis');
  const redis = await open('ioredis', target);
  const locks = new LockFactory(new RedisStore({ connection: redis }));
  const lock = () => acquireAndRelease((name) => locks.createLock(name));
  const withLock = () => (name, inside) => locks.createLock(name).run(inside ?? nothing);
  const tryWithLock = () => (name) => locks.createLock(name).runImmediately(nothing);
  const extend = () => (name) => {
    const held = locks.createLock(name);
    return held.run(() => held.extend(2 * LEASE_MS));
  };
  return { redis, kinds: { lock, simple: lock, withLock, detached: withLock, options: withLock, tryWithLock, extend } };
}

async function nodeRedisson({ target }) {
  const { Redisson } = require('node-redisson');
  // It adds a listener for each waiter, and Node would warn of a leak.
  require('node:events').setMaxListeners(0);
  const locks = new Redisson({ redis: { options: target } });
  await locks.redis.ping();
  const get = (name) => locks.getLock(name);
  return { redis: locks.redis, kinds: { lock: () => lockAndUnlock(get), nested: () => threeDeep(get) } };
}

async function pings({ target }) {
  const redis = await open('ioredis', target);
  async function cycle() {
    await redis.ping();
    await redis.ping();
  }
  return { redis, kinds: { lock: () => cycle } };
}

async function noLock({ target }) {
  return { redis: await open('ioredis', target), kinds: { lock: () => (_name, inside) => inside() } };
}

module.exports = {
  relatch: (site) => relatch('ioredis', site),
  'relatch-node-redis': (site) => relatch('node-redis', site),
  'relatch-glide': (site) => relatch('GLIDE', site),
  'relatch-bun': relatchOnBun,
  'redis-semaphore': (site) => redisSemaphore(site),
  'redis-semaphore-pipelined': (site) => redisSemaphore(site, { enableAutoPipelining: true }),
  redlock,
  verrou,
  'node-redisson': nodeRedisson,
  pings,
  'no-lock': noLock,
};
