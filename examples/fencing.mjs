// No lock can stop a holder that was paused past its lease. A store that checks tokens can.
import { setTimeout as sleep } from 'node:timers/promises';
import { createLockClient } from 'relatch';
import { connect } from './connect.mjs';

const redis = await connect();
const locks = createLockClient(redis);
const lock = locks.getFencedLock('example:invoice', { tokenTtlMs: 60_000 });

// In SQL: UPDATE invoices SET text = $1, token = $2 WHERE id = $3 AND token <= $2
const invoice = { text: '', token: 0 };
function write(text, token) {
  const isCurrent = token >= invoice.token;
  if (isCurrent) Object.assign(invoice, { text, token });
  console.log(`${text}: ${isCurrent ? 'accepted' : 'refused'}`);
}

async function pausedWriter(untilWoken) {
  const { token } = await lock.lock({ leaseMs: 500 });
  await untilWoken();
  write('stale write', token);
}

await pausedWriter(async () => {
  await sleep(500);
  await locks.detach(() => lock.withLock(({ token }) => write('fresh write', token)));
});

await locks.shutdown();
redis.disconnect();
