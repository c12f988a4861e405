// The reentrant lock, in Redisson's layout: a hash with a TTL and one field, whose value is the hold count.
import { channelName, hasBraces, tokenKey } from '../keys';
import type { LockRef } from '../lock-store';
import { CLOCK, LEASE } from '../lua/common';
import { groupsLua } from '../lua/groups';
import { CALL_FROM_QUEUE, exclusiveLua, queueKey, queueLua, RESERVATION_MS } from '../lua/queue';
import { ONCE } from '../lua/receipts';
import { defineScript, type Invocation } from '../script';
import { type HeldKind, LOCK_CHANNEL } from './kind';

const PLACE_TYPE = 'mutex';

const MUTEX = `${LEASE}
local function mutex_ttl(lock_key)
  local ttl = lease_of(lock_key, 'hash')
  if ttl ~= -2 and redis.call('hexists', lock_key, 'mode') == 1 then conflict('a read-write lock or a semaphore') end
  return ttl
end
`;

/** Needs `MUTEX` and the queue's Lua before it. */
const QUEUED_MUTEX = `
local function reserve(lock_key, field, lease)
  redis.call('hset', lock_key, field, '1')
  return redis.call('pexpire', lock_key, lease)
end

${exclusiveLua(PLACE_TYPE)}
-- Returns nothing if the field now holds the lock, and otherwise the busy result.
local function enter(lock_key, queue_key, field, lease, request)
  if redis.pcall('exists', lock_key, queue_key) ~= 0 then
    local is_held = mutex_ttl(lock_key) ~= -2
    if is_held and redis.call('hexists', lock_key, field) == 1 then return lengthen(lock_key, lease) end
    local busy = await_turn(queued(lock_key, queue_key, is_held), is_held, { field = field }, request)
    if busy then return busy end
  end
  reserve(lock_key, field, lease)
end

local function release_any(lock_key, optional_queue_key, field, channel, place)
  local was_held = redis.call('hdel', lock_key, field) == 1
  local must_announce = was_held
  if (was_held or place ~= '') and has_queue(lock_key, optional_queue_key, false) then
    local is_full = redis.call('exists', lock_key) == 1
    must_announce = hand_on(queued(lock_key, optional_queue_key, is_full), place, channel, was_held)
  end
  if must_announce then publish(channel, '0') end
  return was_held and 1 or { 'gone' }
end
`;

/** Inside a Lua string, it stands for the lock's key. */
const LOCK_KEY = "' .. lock_key .. '";
const CHANNEL = `'${channelName(LOCK_CHANNEL, LOCK_KEY, 'address')}'`;

// One script, so that a release and the next waiter's attempt are one call. Rare operations have another, because
// every call of a script creates all its functions.
const mutex = defineScript(
  [
    'acquire',
    'release',
    'renew',
    'acquire_any',
    'release_any',
    'release_to',
    'acquire_fenced',
    'acquire_all',
    'release_all',
  ],
  `${MUTEX}${queueLua(CLOCK)}${QUEUED_MUTEX}
local function acquire_any(lock_key, optional_queue_key, field, lease, request)
  return enter(lock_key, optional_queue_key, field, lease, request) or 1
end

local function renew(lock_key, field, count, lease)
  if redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  set_count(lock_key, field, count)
  if lease ~= '0' then lengthen(lock_key, lease) end
  return 1
end

local function release_to(lock_key, optional_queue_key, holder, field, place, inbox)
  if redis.call('hexists', lock_key, holder) == 0 then return { 'gone' } end
  -- First, because a server that is out of memory lets a script go on once it has written.
  redis.call('pexpire', lock_key, '${RESERVATION_MS}')
  redis.call('hset', lock_key, field, '1')
  redis.call('hdel', lock_key, holder)${CALL_FROM_QUEUE}
  return 1
end

-- These two are for a caller with no place, and the second for a name with no braces.
-- Each argument less makes them a few percent faster.
local function acquire(lock_key, optional_queue_key, field, lease)
  return enter(lock_key, optional_queue_key, field, lease, '') or 1
end

local function release(lock_key, optional_queue_key, field)
  return release_any(lock_key, optional_queue_key, field, ${CHANNEL}, '')
end
${groupsLua(LOCK_CHANNEL)}
-- With a lease of 0 it only issues a token, to a field that holds the lock already.
local function acquire_fenced(lock_key, token_key, optional_queue_key, field, lease, request, token_ttl)
  ${CLOCK}
  local kind = type_of(token_key)
  local last = kind == 'none' and 0 or kind == 'string' and tonumber(redis.call('get', token_key))
  if not last or last >= 2 ^ 53 - 1 then conflict('a lock whose fencing counter is not a safe integer') end

  if lease == '0' and redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  local busy = lease ~= '0' and enter(lock_key, optional_queue_key, field, lease, request)
  if busy then return busy end

  -- Never below the server's time, so that it rises even if the counter was lost.
  local token = whole(math.max(last + 1.0, now_us()))
  redis.call('set', token_key, token)
  if token_ttl ~= '0' then redis.call('pexpire', token_key, token_ttl) end
  return { 'granted', token }
end
`,
  {
    acquire: `
  if redis.pcall('exists', lock_key, optional_queue_key) == 0 and redis.pcall('hset', lock_key, field, '1') == 1 then
    return redis.call('pexpire', lock_key, lease)
  end`,
    release: `
  if redis.pcall('exists', lock_key, optional_queue_key) == 1 and redis.pcall('hdel', lock_key, field) == 1 then
    publish(${CHANNEL}, '0')
    return 1
  end`,
  },
);

const admin = defineScript(
  ['mutex_ttl', 'force', 'move'],
  `${MUTEX}${ONCE}
local function move(lock_key, from, to, lease, channel)
  local is_repeat = redis.call('hexists', lock_key, to) == 1
  if not is_repeat and redis.call('hexists', lock_key, from) == 0 then return { 'gone' } end
  lengthen(lock_key, lease)
  if is_repeat then return 1 end
  redis.call('hset', lock_key, to, '1')
  redis.call('hdel', lock_key, from)
  redis.call('pexpire', lock_key, lease)
  publish(channel, '0')
  return 1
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
  isExclusive: true,
  sharesPlace: true,
  isPassable: true,
  placeType: PLACE_TYPE,
  reentry: 'turns',
  grants: 'owned',
  shownAs: ['lock'],
  family: 'mutex',
  channel: (key, topology) => channelName(LOCK_CHANNEL, key, topology),
  acquire: ({ key }, holderId, { leaseMs }, request) =>
    request === ''
      ? mutex.acquire.with(key, queueKey(key), holderId, `${leaseMs}`)
      : mutex.acquire_any.with(key, queueKey(key), holderId, `${leaseMs}`, request),
  renew: ({ key }, holderId, count, leaseMs) => mutex.renew.with(key, holderId, `${count}`, `${leaseMs}`),
  release: (lock, holderId, place) =>
    place === '' && !hasBraces(lock.key)
      ? mutex.release.with(lock.key, queueKey(lock.key), holderId)
      : mutex.release_any.with(lock.key, queueKey(lock.key), holderId, lock.channel, place),
  releaseTo: ({ key }, holderId, successor) =>
    mutex.release_to.with(key, queueKey(key), holderId, successor.holderId, successor.place, successor.inbox),
  move: ({ key, channel }, { from, to, leaseMs }) => admin.move.with(key, from, to, `${leaseMs}`, channel),
  measure: ({ key }) => admin.mutex_ttl.with(key),
  force: ({ key, channel }, receiptKey) => admin.force.with(key, receiptKey, channel),
};

/** Several plain locks outside a cluster. See `LockStore.groupOf`. */
export const lockGroup: HeldKind = {
  ...plainLock,
  family: 'group',
  isExclusive: false,
  placeType: undefined,
  acquire: (group, holderId, { leaseMs }) => mutex.acquire_all.withGroup(keysOf(group), holderId, `${leaseMs}`),
  release: (group, holderId) => mutex.release_all.withGroup(keysOf(group), holderId),
};

function keysOf({ members = [] }: LockRef): string[] {
  const keys = members.map(({ key }) => key);
  return keys.concat(keys.map(queueKey));
}

export const nonReentrantLock: HeldKind = { ...plainLock, reentry: 'refused' };

/** Each waiting task has a place of its own, and a client never passes the lock on by itself. */
export const fairLock: HeldKind = { ...plainLock, sharesPlace: false, isPassable: false };

/** Every grant comes with a rising token. */
export const fencedLock: HeldKind = {
  ...plainLock,
  hasTokens: true,
  isPassable: false,
  needsConfirming: () => true,
  acquire: (lock, holderId, { leaseMs }, request) => acquireFenced(lock, holderId, leaseMs, request),
  fence: (lock, holderId) => acquireFenced(lock, holderId, 0, ''),
};

function acquireFenced({ key, parameters }: LockRef, holderId: string, leaseMs: number, request: string): Invocation {
  const args = [queueKey(key), holderId, `${leaseMs}`, request, `${parameters.tokenTtlMs ?? 0}`];
  return mutex.acquire_fenced.with(key, tokenKey(key), ...args);
}
