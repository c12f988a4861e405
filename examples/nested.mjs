// A function that locks can call another that locks the same name. Concurrent calls still take turns.
import { createLockClient } from 'relatch';
import { connect } from './connect.mjs';

const redis = await connect();
const locks = createLockClient(redis);

async function addPoints(customer, amount) {
  const lock = locks.getLock(`example:points:${customer}`);
  await lock.lock();
  try {
    console.log(`adding ${amount} at hold count ${await lock.getHoldCount()}`);
  } finally {
    await lock.unlock();
  }
}

function checkOut(customer) {
  return locks.getLock(`example:points:${customer}`).withLock(async () => {
    await addPoints(customer, 10);
    await addPoints(customer, 5);
  });
}

await Promise.all([checkOut('42'), addPoints('42', 1)]);

await locks.shutdown();
redis.disconnect();
