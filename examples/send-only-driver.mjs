// A Redis client that Relatch does not know needs one method. Here node-redis stands in for it.
import { createClient } from 'redis';
import { createLockClient } from 'relatch';

const redis = await createClient({ url: process.env.REDIS_URL }).connect();

/** @type {import('relatch').Driver} */
const driver = { send: ({ words }) => redis.sendCommand(words) };

// With no `describe`, there is no renewal while the event loop is blocked. This accepts that, and saves the warning.
const locks = createLockClient(driver, { maxBlockMs: 0 });

await redis.set('example:points', 0);
const addPoint = () =>
  locks
    .getLock('example:points:lock')
    .withLock(async () => redis.set('example:points', Number(await redis.get('example:points')) + 1));
await Promise.all(Array.from({ length: 20 }, addPoint));
console.log(`points: ${await redis.getDel('example:points')}`);

await locks.shutdown();
await redis.close();
