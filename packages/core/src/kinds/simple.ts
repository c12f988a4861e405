// The simple lock: a string that holds an id, set by SET NX PX and freed by compare-and-delete.
//
// A generated id is the field. A caller's id may be used again by another request, so then a companion key holds
// the field: it tells a resend from a second request, and a stale holder from its successor.
import { nanoid } from 'nanoid';
import { companionKey } from '../redis/keys';
import { defineScript, type Operation, type Procedure } from '../redis/script';
import { Located, LOCK_CHANNEL, type LockKind, type Site } from './kind';
import { LEASE } from './lua';
import { ONCE } from './receipts';

const simple = defineScript(
  ['acquire', 'keep', 'release', 'time_to_live', 'force'],
  `${LEASE}${ONCE}
-- With a generated id, owner_key is lock_key.
local function owns(lock_key, owner_key, id, field)
  return redis.call('get', lock_key) == id and redis.call('get', owner_key) == field
end

local function keep(lock_key, owner_key, id, field, lease)
  if not owns(lock_key, owner_key, id, field) then return { 'gone' } end
  if lease ~= '0' then
    lengthen(lock_key, lease)
    lengthen(owner_key, lease)
  end
  return 1
end

local function acquire(lock_key, owner_key, id, field, lease)
  local ttl = lease_of(lock_key, 'string')
  if ttl ~= -2 then return keep(lock_key, owner_key, id, field, lease) == 1 and 1 or { 'busy', ttl } end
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

export class Simple extends Located implements LockKind {
  readonly label = 'simple';
  readonly family = 'simple';
  readonly discipline = 'exclusive';
  readonly reentry = 'none';
  protected readonly channelPrefix = LOCK_CHANNEL;

  constructor(
    site: Site,
    private readonly id?: string,
  ) {
    super(site);
  }

  fieldFrom(): string {
    return nanoid();
  }

  idOf(field: string): string {
    return this.id ?? field;
  }

  acquire(field: string, leaseMs: number): Operation {
    return this.#operation(simple.acquire, field, `${leaseMs}`);
  }

  keep(field: string, _count: number, leaseMs: number): Operation {
    return this.#operation(simple.keep, field, `${leaseMs}`);
  }

  release(field: string, quietly: boolean): Operation {
    return this.#operation(simple.release, field, quietly ? '' : this.channel);
  }

  timeToLive(): Operation {
    return { procedure: simple.time_to_live, keys: [this.key], args: [] };
  }

  /** Frees the lock if it has this kind's id, or whatever its id if this kind has none. */
  force(receiptKey: string): Operation {
    const keys = [this.key, ownerKey(this.key), receiptKey];
    return { procedure: simple.force, keys, args: [this.id ?? '', this.channel] };
  }

  #operation(procedure: Procedure, field: string, last: string): Operation {
    const keys = [this.key, this.id === undefined ? this.key : ownerKey(this.key)];
    return { procedure, keys, args: [this.idOf(field), field, last] };
  }
}
