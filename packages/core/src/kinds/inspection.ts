// Reads what a key holds without knowing its kind beforehand.
import { channelName } from '../redis/keys';
import { defineScript, type Operation } from '../redis/script';
import { LOCK_CHANNEL, type Site } from './kind';
import { leasesKey } from './leases';
import { CLOCK } from './lua';
import { queueKeys } from './queue';
import { READ_WRITE_CHANNEL } from './read-write';
import { SEMAPHORE_CHANNEL } from './semaphore';

/** One holder of a lock. */
export interface Holder {
  /** Its field in Redis, or a simple lock's id. */
  readonly id: string;
  /** Where it runs. Only Relatch's holders of hash locks say. */
  readonly host?: string;
  readonly pid?: number;
  /** Its hold count, or the permits that it has. */
  readonly count: number;
}

/** A snapshot of a lock that is held. */
export interface LockInfo {
  readonly name: string;
  /** Plain, fenced, fair and non-reentrant locks are the same in Redis, and all show as `lock`. */
  readonly kind: 'lock' | 'read' | 'write' | 'semaphore' | 'simple';
  readonly holders: Holder[];
  /** The sum of the holders' counts. */
  readonly holdCount: number;
  /** Time left unless it is renewed. */
  readonly ttlMs: number;
  /** Tasks with a place in the queue. Only waiters of fair and read-write locks have one. */
  readonly queued: number;
  /** Clients that listen for its release, however many tasks each has; `null` if the server will not say. */
  readonly waitingClients: number | null;
  /** The size of a semaphore. */
  readonly permits?: number;
}

const inspection = defineScript(
  ['shape_of', 'describe'],
  `${CLOCK}
-- The cheap test that tells most application data from locks.
local function shape_of(lock_key)
  local ttl, kind = redis.call('pttl', lock_key), type_of(lock_key)
  if ttl < 0 then return { ttl == -2 and 'none' or 'other' } end
  if kind ~= 'hash' then return { kind == 'string' and 'simple' or 'other' } end
  local mode = redis.call('hget', lock_key, 'mode')
  if mode == 'read' or mode == 'write' or mode == 'semaphore' then return { mode } end
  return { redis.call('hlen', lock_key) == 1 and 'lock' or 'other' }
end

local function listeners(command, channel)
  local reply = command ~= '' and redis.pcall('pubsub', command, channel)
  return reply and reply[2] or -1
end

-- Result: shape, TTL, live places, listeners, the fields and their values, and the fields that have lapsed.
local function describe(lock_key, leases_key, places_key, numsub, lock_channel, read_write_channel, semaphore_channel)
  local shape, now = shape_of(lock_key)[1], now_ms()
  if shape == 'none' or shape == 'other' then return { shape } end
  local channels = { read = read_write_channel, write = read_write_channel, semaphore = semaphore_channel }
  local places = redis.call('zcount', places_key, whole(now), '+inf')
  local fields = shape == 'simple' and { redis.call('get', lock_key), '1' } or redis.call('hgetall', lock_key)
  local lapsed = redis.call('zrangebyscore', leases_key, '-inf', whole(now))
  local listening = listeners(numsub, channels[shape] or lock_channel)
  return { shape, redis.call('pttl', lock_key), places, listening, fields, lapsed }
end
`,
);

type Description = [string, unknown?, unknown?, unknown?, string[]?, string[]?];

const BOOKKEEPING = new Set(['mode', 'permits', 'taken']);
const ANY_FIELD = /^[^:]+:\d+(:write)?$/;
const RELATCH_FIELD = /^(?<host>[\w.-]*)\/(?<pid>\d+)\/[\w-]{21}:\d+(:write)?$/;
const REDISSON_FIELD = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}:\d+(:write)?$/;

export function shapeOf(key: string): Operation {
  return { procedure: inspection.shape_of, keys: [key], args: [] };
}

export function describe({ key, isSharded }: Site, canCountListeners: boolean): Operation {
  const numsub = isSharded() ? 'shardnumsub' : 'numsub';
  const channels = [LOCK_CHANNEL, READ_WRITE_CHANNEL, SEMAPHORE_CHANNEL].map((prefix) =>
    channelName(prefix, key, isSharded()),
  );
  const keys = [key, leasesKey(key), queueKeys(key)[2]];
  return { procedure: inspection.describe, keys, args: [canCountListeners ? numsub : '', ...channels] };
}

/** `null` if nobody holds it, and `undefined` if the key holds something else. */
export function readDescription(name: string, result: unknown): LockInfo | null | undefined {
  const [shape, ttlMs, queued, listeners, flat = [], lapsed = []] = result as Description;
  if (shape === 'none') return null;
  if (shape === 'other') return undefined;

  const kind = shape as LockInfo['kind'];
  const fields = new Map(flat.flatMap((field, index) => (index % 2 ? [] : [[field, Number(flat[index + 1])]])));
  for (const field of lapsed) fields.delete(field);
  const holders = [...fields]
    .filter(([id]) => kind === 'simple' || kind === 'lock' || !BOOKKEEPING.has(id))
    .map(([id, count]): Holder => {
      const ours = RELATCH_FIELD.exec(id)?.groups;
      return ours ? { id, host: ours.host, pid: Number(ours.pid), count } : { id, count };
    });
  if (holders.length === 0) return lapsed.length > 0 ? null : undefined;
  if (kind !== 'simple' && !holders.every(({ id, count }) => ANY_FIELD.test(id) && count > 0)) return undefined;
  return {
    name,
    kind,
    holders,
    holdCount: holders.reduce((sum, { count }) => sum + count, 0),
    ttlMs: Number(ttlMs),
    queued: Number(queued),
    waitingClients: Number(listeners) < 0 ? null : Number(listeners),
    ...(kind === 'semaphore' && { permits: fields.get('permits') }),
  };
}

/** Whether every holder has a client id of Relatch's or Redisson's, which no application's data has by chance. */
export function isUnmistakable({ holders }: LockInfo): boolean {
  return holders.every(({ id }) => RELATCH_FIELD.test(id) || REDISSON_FIELD.test(id));
}
