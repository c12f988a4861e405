// The semaphore: a hash with `mode`, the number of `permits`, how many are `taken`, and each holder's share.
import { defineScript, type Operation, type Procedure } from '../redis/script';
import { type Kind, Located, type Site } from './kind';
import { LEASES, leasesKey } from './leases';
import { CLOCK, LEASE } from './lua';
import { ONCE } from './receipts';

const semaphore = defineScript(
  ['acquire', 'keep', 'release', 'available', 'force'],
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

local function keep(lock_key, leases_key, field, lease)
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

/** A request for `share` of a semaphore's `permits`. */
export class Permits extends Located implements Kind {
  readonly label = 'semaphore';
  /** Callers that disagree on the size must not share a line, or Redis would never get to say so. */
  readonly family: string;
  readonly discipline = 'counted';
  readonly reentry = 'none';
  protected readonly channelPrefix = SEMAPHORE_CHANNEL;

  constructor(
    site: Site,
    private readonly permits: number,
    private readonly share = 1,
  ) {
    super(site);
    this.family = `semaphore of ${permits}`;
  }

  acquire(field: string, leaseMs: number): Operation {
    return this.#operation(semaphore.acquire, field, `${leaseMs}`, `${this.share}`, `${this.permits}`);
  }

  keep(field: string, _count: number, leaseMs: number): Operation {
    return this.#operation(semaphore.keep, field, `${leaseMs}`);
  }

  release(field: string): Operation {
    return this.#operation(semaphore.release, field, this.channel);
  }

  available(): Operation {
    return this.#operation(semaphore.available, `${this.permits}`);
  }

  force(receiptKey: string): Operation {
    return { procedure: semaphore.force, keys: [this.key, leasesKey(this.key), receiptKey], args: [this.channel] };
  }

  #operation(procedure: Procedure, ...args: string[]): Operation {
    return { procedure, keys: [this.key, leasesKey(this.key)], args };
  }
}
