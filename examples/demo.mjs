// `npm run demo`: what goes wrong without a lock, and what the lock does about it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLockClient } from 'relatch';
import { connect, isEmbedded } from './connect.mjs';

const REQUESTS = 20;
const LEASE_MS = 1000;
// Keys of this run's own, so that the demo is safe on a server that has other data.
const keyPrefix = `relatch-demo:${randomUUID()}:`;
const balanceKey = `${keyPrefix}balance`;

const redis = await connect();
const redissonClient = createLockClient(redis, { keyPrefix });
console.log(
  isEmbedded
    ? 'Running embedded, on ioredis-mock. Set REDIS_URL to use a real server.'
    : `Running on the Redis server at ${redis.options.host}:${redis.options.port} (REDIS_URL).`,
);

async function readThenWrite(points) {
  const before = Number(await redis.get(balanceKey));
  await sleep(2);
  await redis.set(balanceKey, before + points, 'EX', 60);
}

async function addPoints(points) {
  const lock = redissonClient.getLock('points');
  await lock.lock();
  try {
    await readThenWrite(points);
  } finally {
    await lock.unlock();
  }
}

async function checkOut() {
  const lock = redissonClient.getLock('points');
  await lock.lock();
  try {
    await addPoints(10); // Locks the same name again.
  } finally {
    await lock.unlock();
  }
}

async function race(request) {
  await Promise.all(Array.from({ length: REQUESTS }, request));
  const total = Number(await redis.get(balanceKey));
  await redis.del(balanceKey);
  const lost = REQUESTS - total / 10;
  console.log(`   total ${total} of ${REQUESTS * 10}: ${lost > 0 ? `${lost} updates were lost` : 'nothing was lost'}`);
}

console.log(`\n1. ${REQUESTS} concurrent requests add 10 loyalty points each, with no lock`);
await race(() => readThenWrite(10));

console.log('\n2. The same requests, through two nested locks on one name');
await race(checkOut);

console.log(`\n3. A long task outlives its ${LEASE_MS} ms lease while a rival waits`);
const start = performance.now();
const say = (text) => console.log(`   ${(performance.now() - start).toFixed(0).padStart(5)} ms  ${text}`);
const shortLeaseClient = createLockClient(redis, { keyPrefix, watchdogTimeoutMs: LEASE_MS });
const rivalRedis = await connect();
const rivalClient = createLockClient(rivalRedis, { keyPrefix });

const report = shortLeaseClient.getLock('report');
await report.lock();
say('task:  has the lock');
const rival = rivalClient.getLock('report').withLock(() => say('rival: woken, and has the lock'));
say('rival: waits, on another connection');
for (let lease = 1; lease <= 3; lease++) {
  await sleep(LEASE_MS + 100);
  say(`task:  still working after lease ${lease}; renewed, ${await report.remainTimeToLive()} ms left`);
}
say('task:  unlocks');
await report.unlock();
await rival;

await Promise.all([redissonClient, shortLeaseClient, rivalClient].map((client) => client.shutdown()));
redis.disconnect();
rivalRedis.disconnect();
