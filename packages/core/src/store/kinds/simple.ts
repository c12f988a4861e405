// The simple lock: a string that holds an id, set by SET NX PX and freed by compare-and-delete.
//
// A generated id is the field. A caller's id may be used again by another request, so then a companion key holds
// the field: it tells a resend from a second request, and a stale holder from its successor.
import { nanoid } from 'nanoid';
import { channelName, companionKey } from '../keys';
import type { LockRef } from '../lock-store';
import { LEASE } from '../lua/common';
import { ONCE } from '../lua/receipts';
import { defineScript, type Invocation, type Procedure } from '../script';
import { type HeldKind, LOCK_CHANNEL } from './kind';

const simple = defineScript(
  ['acquire', 'renew', 'release', 'time_to_live', 'force'],
  `${LEASE}${ONCE}
-- With a generated id, owner_key is lock_key.
local function owns(lock_key, owner_key, id, field)
  if redis.call('get', lock_key) ~= id then return false end
  local owner = redis.call('get', owner_key)
  -- The owner key may have been evicted.
  return owner == field or (not owner and has_witness)
end

local function renew(lock_key, owner_key, id, field, lease)
  if not owns(lock_key, owner_key, id, field) then return { 'gone' } end
  if lease ~= '0' then
    lengthen(lock_key, lease)
    lengthen(owner_key, lease)
  end
  return 1
end

local function acquire(lock_key, owner_key, id, field, lease)
  local ttl = lease_of(lock_key, 'string')
  if ttl ~= -2 then return renew(lock_key, owner_key, id, field, lease) == 1 and 1 or { 'busy', ttl } end
  redis.call('set', lock_key, id, 'NX', 'PX', lease)
  if owner_key ~= lock_key then redis.call('set', owner_key, field, 'PX', lease) end
  return 1
end

local function release(lock_key, owner_key, id, field, channel)
  if not owns(lock_key, owner_key, id, field) then return { 'gone' } end
  redis.call('del', lock_key, owner_key)
  return channel == '' and 0 or publish(channel, '0')
end

local function time_to_live(lock_key)
  return lease_of(lock_key, 'string')
end

-- An empty id stands for any.
local function force(lock_key, owner_key, receipt_key, id, channel)
  return once(receipt_key, function()
    if time_to_live(lock_key) == -2 or (id ~= '' and redis.call('get', lock_key) ~= id) then return 0 end
    redis.call('del', lock_key, owner_key)
    publish(channel, '0')
    return 1
  end)
end
`,
);

export function ownerKey(key: string): string {
  return companionKey(key, 'owner');
}

export const simpleLock: HeldKind = {
  discipline: 'exclusive',
  reentry: 'none',
  grants: 'owned',
  hasId: true,
  shownAs: ['simple'],
  family: () => 'simple',
  channel: (key, isCluster) => channelName(LOCK_CHANNEL, key, isCluster),
  holderIdFrom: () => nanoid(),
  acquire: (lock, holderId, { leaseMs }) => invoke(simple.acquire, lock, holderId, `${leaseMs}`),
  renew: (lock, holderId, _count, leaseMs) => invoke(simple.renew, lock, holderId, `${leaseMs}`),
  release: (lock, holderId, channel, isQuiet) => invoke(simple.release, lock, holderId, isQuiet ? '' : channel),
  measure: ({ key }) => ({ procedure: simple.time_to_live, keys: [key], args: [] }),
  force: ({ key, parameters }, receiptKey, channel) => ({
    procedure: simple.force,
    keys: [key, ownerKey(key), receiptKey],
    args: [parameters.id ?? '', channel],
  }),
};

function invoke(
  procedure: Procedure,
  { key, parameters: { id } }: LockRef,
  holderId: string,
  last: string,
): Invocation {
  return { procedure, keys: [key, id === undefined ? key : ownerKey(key)], args: [id ?? holderId, holderId, last] };
}
