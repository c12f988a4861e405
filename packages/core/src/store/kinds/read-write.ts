// The read-write lock, in Redisson's layout: a hash with `mode` and a field per holder; a writer's ends in `:write`.
// Each reader also has a key whose expiry is its lease, which is how Redisson learns of it.
import { channelName, readerKey } from '../keys';
import { CLOCK, LEASE } from '../lua/common';
import { LEASES, leasesKey } from '../lua/leases';
import { QUEUE, queueKeys } from '../lua/queue';
import { ONCE } from '../lua/receipts';
import { defineScript } from '../script';
import type { HeldKind } from './kind';

const readWrite = defineScript(
  ['acquire', 'renew', 'release', 'time_to_live', 'force'],
  `local BOOKKEEPING, MODES = 1, { read = true, write = true }
${LEASE}${CLOCK}${LEASES}${QUEUE}${ONCE}
local function is_writer(field)
  return string.sub(field, -6) == ':write'
end

local function remove(lock_key, leases_key, field)
  redis.call('zrem', leases_key, field)
  if redis.call('hdel', lock_key, field) == 0 then return false end
  if is_writer(field) then redis.call('hset', lock_key, 'mode', 'read') end
  return true
end

-- 'read', 'write', or false if nobody holds it.
local function mode_of(lock_key, leases_key, now)
  if lease_of(lock_key, 'hash') ~= -2 and not is_own(lock_key) then conflict('a hash that is not a read-write lock') end
  sweep(lock_key, leases_key, now, remove)
  return redis.call('hget', lock_key, 'mode')
end

local function lend_to(lock_key, leases_key, reader_key, field, lease, now)
  lend(lock_key, leases_key, field, lease, now)
  if not is_writer(field) and redis.call('pttl', reader_key) < tonumber(lease) then
    redis.call('set', reader_key, '1', 'PX', lease)
  end
end

local function acquire(lock_key, leases_key, reader_key, writers_key, readers_key, places_key, field, lease, will_wait, writer)
  local queue = open_queue(writers_key, readers_key, places_key)
  local mode = mode_of(lock_key, leases_key, queue.now)
  if redis.call('hexists', lock_key, field) == 0 then
    local side = is_writer(field) and writers_key or readers_key
    if writer == '' or redis.call('hexists', lock_key, writer) == 0 then
      local held_back = held_back_for(queue, side, field)
      if held_back or mode == 'write' or (mode and is_writer(field)) then
        return busy(queue, side, field, will_wait, redis.call('pttl', lock_key), held_back)
      end
    end
    redis.call('hset', lock_key, 'mode', mode or (is_writer(field) and 'write' or 'read'), field, '1')
    leave_queue(queue, field)
  end
  lend_to(lock_key, leases_key, reader_key, field, lease, queue.now)
  return 1
end

local function renew(lock_key, leases_key, reader_key, field, count, lease)
  local now = now_ms()
  sweep(lock_key, leases_key, now, remove)
  if redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  set_count(lock_key, field, count)
  if lease ~= '0' then lend_to(lock_key, leases_key, reader_key, field, lease, now) end
  return 1
end

-- Redisson wakes all its parked waiters on 1. Only 0 also reaches one that is about to park.
local function announce(channel, to_all)
  if to_all then publish(channel, '1') end
  return publish(channel, '0')
end

local function release(lock_key, leases_key, reader_key, writers_key, readers_key, places_key, field, channel)
  local queue = open_queue(writers_key, readers_key, places_key)
  give_up_place(queue, field, channel)
  if not is_writer(field) then redis.call('del', reader_key) end
  sweep(lock_key, leases_key, queue.now, remove)
  if not remove(lock_key, leases_key, field) then return { 'gone' } end
  if fit(lock_key, leases_key, queue.now) and not is_writer(field) then return 0 end
  call_next(queue, channel, 0)
  return announce(channel, is_writer(field))
end

local function time_to_live(lock_key, leases_key, side)
  local mode = mode_of(lock_key, leases_key, now_ms())
  local writer_also_reads = mode == 'write' and side == 'read' and redis.call('hlen', lock_key) > 2
  return (mode == side or writer_also_reads) and redis.call('pttl', lock_key) or -2
end

local function force(lock_key, leases_key, receipt_key, side, channel)
  return once(receipt_key, function()
    if mode_of(lock_key, leases_key, now_ms()) ~= side then return 0 end
    for _, field in ipairs(redis.call('hkeys', lock_key)) do
      if field ~= 'mode' and not string.find(field, '^[^:]+:%d+') then conflict('a hash that is not a lock') end
    end
    redis.call('del', lock_key, leases_key)
    announce(channel, true)
    return 1
  end)
end
`,
);

export const READ_WRITE_CHANNEL = 'redisson_rwlock:';

function sideOf(side: 'read' | 'write'): HeldKind {
  return {
    discipline: 'placed',
    reentry: side === 'read' ? 'shared' : 'turns',
    otherSide: side === 'read' ? 'write' : 'read',
    grants: 'owned',
    shownAs: ['read', 'write'],
    family: () => side,
    channel: (key, isCluster) => channelName(READ_WRITE_CHANNEL, key, isCluster),
    holderIdFrom: (plain) => (side === 'write' ? `${plain}:write` : plain),
    acquire: ({ key }, holderId, { leaseMs, willWait, writerId = '' }) => ({
      procedure: readWrite.acquire,
      keys: [...keysOf(key, holderId), ...queueKeys(key)],
      args: [holderId, `${leaseMs}`, willWait ? '1' : '0', writerId],
    }),
    renew: ({ key }, holderId, count, leaseMs) => ({
      procedure: readWrite.renew,
      keys: keysOf(key, holderId),
      args: [holderId, `${count}`, `${leaseMs}`],
    }),
    release: ({ key }, holderId, channel) => ({
      procedure: readWrite.release,
      keys: [...keysOf(key, holderId), ...queueKeys(key)],
      args: [holderId, channel],
    }),
    measure: ({ key }) => ({ procedure: readWrite.time_to_live, keys: [key, leasesKey(key)], args: [side] }),
    force: ({ key }, receiptKey, channel) => ({
      procedure: readWrite.force,
      keys: [key, leasesKey(key), receiptKey],
      args: [side, channel],
    }),
  };
}

export const readLock = sideOf('read');
export const writeLock = sideOf('write');

function keysOf(key: string, holderId: string): string[] {
  // A writer has no such key, and naming one that is absent would stop its renewals while the slot moves.
  return [key, leasesKey(key), holderId.endsWith(':write') ? key : readerKey(key, holderId)];
}
