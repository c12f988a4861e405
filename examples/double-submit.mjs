// Refuses a second submit while the first is being handled.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLockClient } from 'relatch';
import { connect } from './connect.mjs';

const redis = await connect();
const locks = createLockClient(redis, { keyPrefix: 'example:' });

async function submit(path) {
  const lock = locks.getSimpleLock(`submit:${path}`);
  try {
    if (!(await lock.tryLock({ leaseMs: 5000 }))) return [429, 'too frequent'];
    await sleep(1000);
    return [200, 'saved'];
  } finally {
    // Harmless when the lock was not taken.
    await lock.unlock();
  }
}

const server = createServer((request, response) => {
  void submit(request.url)
    .catch(() => [503, 'try again later'])
    .then(([status, body]) => response.writeHead(status).end(body));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

async function post() {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/orders/7`, { method: 'POST' });
  console.log(response.status, await response.text());
}
await Promise.all([post(), post()]);

server.close();
await locks.shutdown();
redis.disconnect();
