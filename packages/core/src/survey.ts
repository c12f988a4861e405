// Looking at locks without taking them.
import type { Engine } from './engine';
import { KeyConflictError, RedisUnavailableError } from './errors';
import { describe, isUnmistakable, type LockInfo, readDescription, shapeOf } from './kinds/inspection';
import type { Site } from './kinds/kind';
import { isTransient, messageOf, refusalError, silenceError } from './redis/failures';
import type { Address } from './redis/keys';
import { Link } from './redis/link';
import { verdictOf } from './redis/script';
import { now } from './support/time';

const KEYS_PER_PAGE = '1000';
const NOT_LISTED = new Set<unknown>(['none', 'other', 'simple']);

/** Rejects with `KEY_CONFLICT` unless the key is free or holds one of `kinds`. */
export async function inspect(engine: Engine, site: Site, kinds: readonly LockInfo['kind'][]) {
  const info = await snapshot(engine, site);
  if (info === null || (info && kinds.includes(info.kind))) return info;
  throw new KeyConflictError(site.name, 'something that is not a lock of this kind');
}

/** The locks whose names match a Redis glob, one SCAN page at a time. Like SCAN, it may repeat one. */
export async function* listLocks(engine: Engine, pattern: string): AsyncGenerator<LockInfo, void> {
  for await (const keys of scan(engine, pattern)) {
    const found = await Promise.all(keys.map((key) => lockAt(engine, engine.site(key.slice(engine.prefix.length)))));
    yield* found.filter((info) => info !== undefined);
  }
}

async function snapshot(engine: Engine, site: Site) {
  const operation = describe(site, engine.driver.topology !== 'embedded');
  return readDescription(site.name, await engine.ask(site, operation));
}

async function lockAt(engine: Engine, site: Site): Promise<LockInfo | undefined> {
  if (NOT_LISTED.has(await shapeAt(engine, site))) return undefined;
  const info = await snapshot(engine, site);
  return info && isUnmistakable(info) ? info : undefined;
}

/** SCAN also shows keys that the user has no right to read, which count as somebody else's data. */
async function shapeAt(engine: Engine, address: Address): Promise<unknown> {
  try {
    return verdictOf(await engine.ask(address, shapeOf(address.key)));
  } catch (error) {
    if (error instanceof RedisUnavailableError && /^NOPERM.*\bkey/.test(messageOf(error.cause))) return 'other';
    throw error;
  }
}

async function* scan(engine: Engine, pattern: string): AsyncGenerator<string[]> {
  const { driver, settings } = engine;
  const match = engine.prefix.replaceAll(/[\\*?[\]]/g, '\\$&') + pattern;
  // An answer to any script shows that the client is connected, and so knows its masters.
  await shapeAt(engine, { name: pattern, key: engine.prefix + pattern });
  for (const master of driver.masters()) {
    // A connection of its own pins the cursor to one server, and spares the application a proxy that hangs up.
    const link = new Link(driver, settings, master);
    try {
      let cursor = '0';
      do {
        engine.assertOpen({ name: pattern });
        const since = now();
        const page = await link.send(['scan', cursor, 'MATCH', match, 'COUNT', KEYS_PER_PAGE]).catch((failure) => {
          throw isTransient(failure, driver.topology)
            ? silenceError(pattern, now() - since, failure)
            : refusalError(pattern, failure);
        });
        const [next, keys] = page as [unknown, string[]];
        cursor = String(next);
        yield keys;
      } while (cursor !== '0');
    } finally {
      link.close();
    }
  }
}
