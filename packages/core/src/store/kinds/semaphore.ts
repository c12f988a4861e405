// The semaphore: a hash with `mode`, the number of `permits`, how many are `taken`, and each holder's share.
import { channelName } from '../keys';
import type { LockRef } from '../lock-store';
import { CLOCK, LEASE } from '../lua/common';
import { LEASES, leasesKey } from '../lua/leases';
import { ONCE } from '../lua/receipts';
import { defineScript, type Invocation, type Procedure } from '../script';
import type { HeldKind } from './kind';

const semaphore = defineScript(
  ['acquire', 'renew', 'release', 'available', 'force'],
  `local BOOKKEEPING, MODES = 3, { semaphore = true }
${LEASE}${CLOCK}${LEASES}${ONCE}
local function remove(lock_key, leases_key, field)
  local share = tonumber(redis.call('hget', lock_key, field))
  redis.call('zrem', leases_key, field)
  if not share then return false end
  redis.call('hdel', lock_key, field)
  redis.call('hincrby', lock_key, 'taken', whole(-share))
  return true
end

local function is_in_use(lock_key, leases_key)
  if lease_of(lock_key, 'hash') ~= -2 and not is_own(lock_key) then conflict('a hash that is not a semaphore') end
  sweep(lock_key, leases_key, now_ms(), remove)
  return redis.call('exists', lock_key) == 1
end

local function available(lock_key, leases_key, permits)
  if not is_in_use(lock_key, leases_key) then return tonumber(permits) end
  local stored = redis.call('hget', lock_key, 'permits')
  if stored ~= permits then conflict('a semaphore in use with ' .. stored .. ' permits, not ' .. permits) end
  return tonumber(permits) - tonumber(redis.call('hget', lock_key, 'taken'))
end

local function acquire(lock_key, leases_key, field, lease, share, permits)
  local free, now = available(lock_key, leases_key, permits), now_ms()
  if redis.call('hexists', lock_key, field) == 0 then
    if free < tonumber(share) then return { 'busy', math.max(0, (lease_end(leases_key, 0) or now + 1000) - now) } end
    local taken = whole(tonumber(permits) - free + tonumber(share))
    redis.call('hset', lock_key, 'mode', 'semaphore', 'permits', permits, 'taken', taken, field, share)
  end
  lend(lock_key, leases_key, field, lease, now)
  return 1
end

local function renew(lock_key, leases_key, field, lease)
  local now = now_ms()
  sweep(lock_key, leases_key, now, remove)
  if redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  if lease ~= '0' then lend(lock_key, leases_key, field, lease, now) end
  return 1
end

local function release(lock_key, leases_key, field, channel)
  local now = now_ms()
  sweep(lock_key, leases_key, now, remove)
  if not remove(lock_key, leases_key, field) then return { 'gone' } end
  fit(lock_key, leases_key, now)
  return publish(channel, '0')
end

local function force(lock_key, leases_key, receipt_key, channel)
  return once(receipt_key, function()
    if not is_in_use(lock_key, leases_key) then return 0 end
    redis.call('del', lock_key, leases_key)
    publish(channel, '0')
    return 1
  end)
end
`,
);

export const SEMAPHORE_CHANNEL = 'relatch_semaphore:';

export const permits: HeldKind = {
  discipline: 'counted',
  reentry: 'none',
  grants: 'unowned',
  shownAs: ['semaphore'],
  // Callers that disagree on the size must not share a queue, or Redis would never get to say so.
  family: (parameters) => `semaphore of ${parameters.permits}`,
  channel: (key, isCluster) => channelName(SEMAPHORE_CHANNEL, key, isCluster),
  acquire: (lock, holderId, { leaseMs }) =>
    invoke(
      semaphore.acquire,
      lock,
      holderId,
      `${leaseMs}`,
      `${lock.parameters.share ?? 1}`,
      `${lock.parameters.permits}`,
    ),
  renew: (lock, holderId, _count, leaseMs) => invoke(semaphore.renew, lock, holderId, `${leaseMs}`),
  release: (lock, holderId, channel) => invoke(semaphore.release, lock, holderId, channel),
  measure: (lock) => invoke(semaphore.available, lock, `${lock.parameters.permits}`),
  force: ({ key }, receiptKey, channel) => ({
    procedure: semaphore.force,
    keys: [key, leasesKey(key), receiptKey],
    args: [channel],
  }),
};

function invoke(procedure: Procedure, { key }: LockRef, ...args: string[]): Invocation {
  return { procedure, keys: [key, leasesKey(key)], args };
}
