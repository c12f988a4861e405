// A long task is renewed for as long as it runs, and stops as soon as the lock is lost.
import { setTimeout as sleep } from 'node:timers/promises';
import { createLockClient, LockLostError } from 'relatch';
import { connect } from './connect.mjs';

const redis = await connect();
const locks = createLockClient(redis, { watchdogTimeoutMs: 1500 });
const lock = locks.getLock('example:import');

try {
  await lock.withLock(async ({ signal }) => {
    for (let batch = 1; ; batch++) {
      signal.throwIfAborted();
      await sleep(200);
      // Somebody removes the lock, well after its first lease would have ended.
      if (batch === 10) await redis.del('example:import');
      if (batch === 9) console.log('still running after the first lease');
    }
  });
} catch (error) {
  if (!(error instanceof LockLostError)) throw error;
  console.log('stopped:', error.code);
}

await locks.shutdown();
redis.disconnect();
