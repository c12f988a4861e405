// Stands in for the Redis client that your application already has.
import { Redis } from 'ioredis';

const url = process.env.REDIS_URL;

export const isEmbedded = !url;

/** Connects to REDIS_URL if it is set, and otherwise to an imitation of Redis inside this process. */
export async function connect() {
  if (isEmbedded) {
    const { default: RedisMock } = await import('ioredis-mock');
    return new RedisMock();
  }
  const redis = new Redis(url, { lazyConnect: true, disconnectTimeout: 0 });
  let reason;
  redis.on('error', (error) => (reason = error.message || error.code));
  await redis.connect().catch(() => {
    console.error(`Cannot connect to REDIS_URL (${reason}). Correct it, or unset it to run without a server.`);
    process.exit(1);
  });
  return redis;
}
