// Lock, work, unlock.
import { createLockClient } from 'relatch';
import { connect } from './connect.mjs';

const redis = await connect();
const redissonClient = createLockClient(redis);
const lock = redissonClient.getLock('example:report');

await lock.lock();
try {
  console.log('held:', await lock.isHeldByCurrentTask());
} finally {
  await lock.unlock();
}
console.log('still locked:', await lock.isLocked());

await redissonClient.shutdown();
redis.disconnect();
