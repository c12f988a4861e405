// The `@redis/client` that the library depends on. It is loaded only when needed, so a bundle may leave it out.
import type { NodeRedisClient } from './node-redis-copy';

interface OwnClient {
  createClient(options: object): NodeRedisClient;
  createCluster(options: object): unknown;
}

/** `user` is what needs it, for the error. */
export function loadOwnClient(user: string): OwnClient {
  try {
    return require('@redis/client') as OwnClient;
  } catch (cause) {
    throw new Error(`${user} needs the package @redis/client. Install it, or do not leave it out of the bundle.`, {
      cause,
    });
  }
}
