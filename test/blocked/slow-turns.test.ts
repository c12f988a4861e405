// An event loop that is slow, but never blocked for long enough that the renewal thread steps in.
import { inParallel, sleep } from '../support/stage';
import { blockedHolder, LEASE_MS, scene } from './holder';

// With names this long, node-redis writes one call of 64 renewals in a turn: 3,400 in two thirds of a lease.
const SLOW_TURNS = `
  const holds = await Promise.all(Array.from({ length: 5000 }, (_, i) => locks.getLock(String(i).padEnd(250)).lock()));
  let [turn, mostTurns] = [0, 0];
  for (const endsAt = performance.now() + ${LEASE_MS + 300}; performance.now() < endsAt; turn++) {
    const sentIn = turn;
    redis.ping().then(() => (mostTurns = Math.max(mostTurns, turn - sentIn)));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    await new Promise(setImmediate);
  }
  const kept = holds.filter((hold) => hold.isValid).length;
  block();
  console.log(kept, mostTurns < 30);
  await Promise.allSettled(holds.map((hold) => hold.release()));`;

scene(
  "many locks are kept, and the application's commands do not wait behind their renewals",
  async (stage) => {
    const holder = await blockedHolder(stage, SLOW_TURNS, { commandTimeoutMs: 60_000, maxBlockMs: 0 });
    expect(await holder.resume()).toBe('5000 true');
  },
  { clients: ['node-redis'] },
);

scene("they stay on the application's connection if the server takes no other", async (stage) => {
  const locks = await stage.locks({ watchdogTimeoutMs: LEASE_MS, maxBlockMs: 0 });
  const holds = await inParallel(3000, (index) => locks.getLock(`k${index}`).lock());
  await stage.admin.config('SET', 'maxclients', '1');
  await sleep(LEASE_MS + 300);
  expect(holds.filter((hold) => hold.isValid)).toHaveLength(3000);
});

scene(
  'none is lost through a connection that could not learn its database',
  async (stage) => {
    await stage.admin.acl('SETUSER', 'default', '-client');
    const redis = await stage.redis();
    await redis.select(2);
    const locks = stage.adopt(redis, { watchdogTimeoutMs: LEASE_MS, maxBlockMs: 0 });
    const holds = await inParallel(3000, (index) => locks.getLock(`k${index}`).lock());
    await sleep(LEASE_MS + 300);
    expect(holds.filter((hold) => hold.isValid)).toHaveLength(3000);
  },
  { clients: ['node-redis'] },
);
