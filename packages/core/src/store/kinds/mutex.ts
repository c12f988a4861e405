// The reentrant lock, in Redisson's layout: a hash with a TTL and one field, whose value is the hold count.
import { channelName, tokenKey } from '../keys';
import type { LockRef } from '../lock-store';
import { CLOCK, LEASE } from '../lua/common';
import { ONCE } from '../lua/receipts';
import { defineScript, type Invocation } from '../script';
import { type HeldKind, LOCK_CHANNEL } from './kind';

export const MUTEX = `${LEASE}
local function mutex_ttl(lock_key)
  local ttl = lease_of(lock_key, 'hash')
  if ttl ~= -2 and redis.call('hexists', lock_key, 'mode') == 1 then conflict('a read-write lock or a semaphore') end
  return ttl
end

-- Returns nothing if the field now holds the lock, and otherwise the holder's TTL.
local function take(lock_key, field, lease)
  local ttl = mutex_ttl(lock_key)
  if ttl == -2 then
    redis.call('hset', lock_key, field, '1')
    redis.call('pexpire', lock_key, lease)
  elseif redis.call('hexists', lock_key, field) == 1 then
    lengthen(lock_key, lease)
  else
    return ttl
  end
end
`;

// One script, so that a release and the next waiter's attempt are one call. Rare operations have another, because
// every call of a script creates all its functions.
const mutex = defineScript(
  ['acquire', 'release', 'renew', 'acquire_fenced'],
  `${MUTEX}
local function acquire(lock_key, field, lease)
  local ttl = take(lock_key, field, lease)
  return ttl and { 'busy', ttl } or 1
end

local function renew(lock_key, field, count, lease)
  if redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  set_count(lock_key, field, count)
  if lease ~= '0' then lengthen(lock_key, lease) end
  return 1
end

local function release(lock_key, field, channel)
  if redis.call('hdel', lock_key, field) == 0 then return { 'gone' } end
  return channel == '' and 0 or publish(channel, '0')
end

-- With a lease of 0 it only issues a token, to a field that holds the lock already.
local function acquire_fenced(lock_key, token_key, field, lease, token_ttl)
  ${CLOCK}
  local kind = type_of(token_key)
  local last = kind == 'none' and 0 or kind == 'string' and tonumber(redis.call('get', token_key))
  if not last or last >= 2 ^ 53 - 1 then conflict('a lock whose fencing counter is not a safe integer') end

  if lease == '0' and redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  local ttl = lease ~= '0' and take(lock_key, field, lease)
  if ttl then return { 'busy', ttl } end

  -- Never below the server's time, so that it rises even if the counter was lost.
  local token = whole(math.max(last + 1.0, now_us()))
  redis.call('set', token_key, token)
  if token_ttl ~= '0' then redis.call('pexpire', token_key, token_ttl) end
  return { 'granted', token }
end
`,
);

const admin = defineScript(
  ['mutex_ttl', 'force', 'set_lease'],
  `${MUTEX}${ONCE}
local function set_lease(lock_key, field, lease)
  if type_of(lock_key) ~= 'hash' or redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  return redis.call('pexpire', lock_key, lease)
end

local function force(lock_key, receipt_key, channel)
  return once(receipt_key, function()
    if mutex_ttl(lock_key) == -2 then return 0 end
    local field = redis.call('hlen', lock_key) == 1 and redis.call('hkeys', lock_key)[1]
    local is_holder = field and string.find(field, '^[^:]+:%d+$') and tonumber(redis.call('hget', lock_key, field))
    if not is_holder then conflict('a hash that is not a lock') end
    redis.call('del', lock_key)
    publish(channel, '0')
    return 1
  end)
end
`,
);

/** The plain lock. Fenced, fair and non-reentrant locks share its hash, so all four exclude each other. */
export const plainLock: HeldKind = {
  discipline: 'exclusive',
  reentry: 'turns',
  grants: 'owned',
  shownAs: ['lock'],
  family: () => 'mutex',
  channel: (key, isCluster) => channelName(LOCK_CHANNEL, key, isCluster),
  acquire: ({ key }, holderId, { leaseMs }) => ({
    procedure: mutex.acquire,
    keys: [key],
    args: [holderId, `${leaseMs}`],
  }),
  renew: ({ key }, holderId, count, leaseMs) => ({
    procedure: mutex.renew,
    keys: [key],
    args: [holderId, `${count}`, `${leaseMs}`],
  }),
  release: ({ key }, holderId, channel, isQuiet) => ({
    procedure: mutex.release,
    keys: [key],
    args: [holderId, isQuiet ? '' : channel],
  }),
  measure: ({ key }) => ({ procedure: admin.mutex_ttl, keys: [key], args: [] }),
  force: ({ key }, receiptKey, channel) => ({ procedure: admin.force, keys: [key, receiptKey], args: [channel] }),
};

export const nonReentrantLock: HeldKind = { ...plainLock, reentry: 'refused' };

/** Every grant comes with a rising token. */
export const fencedLock: HeldKind = {
  ...plainLock,
  hasTokens: true,
  acquire: (lock, holderId, { leaseMs }) => acquireFenced(lock, holderId, leaseMs),
  fence: (lock, holderId) => acquireFenced(lock, holderId, 0),
};

function acquireFenced({ key, parameters }: LockRef, holderId: string, leaseMs: number): Invocation {
  const args = [holderId, `${leaseMs}`, `${parameters.tokenTtlMs ?? 0}`];
  return { procedure: mutex.acquire_fenced, keys: [key, tokenKey(key)], args };
}

/** Result: 1 or `{ 'gone' }`. */
export function setLease({ key }: LockRef, holderId: string, leaseMs: number): Invocation {
  return { procedure: admin.set_lease, keys: [key], args: [holderId, `${leaseMs}`] };
}
