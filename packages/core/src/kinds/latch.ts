// The count-down latch, in Redisson's layout: a string that holds the count, and is deleted at zero.
import type { Batcher } from '../redis/batcher';
import { defineScript, type Operation, type Procedure } from '../redis/script';
import { type Bid, Busy } from '../waiting/bid';
import { Located } from './kind';
import { ONCE } from './receipts';
import { ownerKey } from './simple';

const latch = defineScript(
  ['count_of', 'pass', 'set_count', 'count_down', 'delete'],
  `${ONCE}
local function count_of(latch_key)
  local kind = type_of(latch_key)
  if kind == 'none' then return 0 end
  local count = kind == 'string' and string.match(redis.call('get', latch_key), '^%d+$')
  return tonumber(count) or conflict('a ' .. kind .. ' that is not a latch')
end

-- A simple lock whose caller chose an id of digits looks like a latch, but for its owner key.
local function own_count(latch_key, owner_key)
  local count = count_of(latch_key)
  if redis.call('exists', latch_key, owner_key) == 2 then conflict('a simple lock') end
  return count
end

local function pass(latch_key)
  return count_of(latch_key) == 0 and 1 or { 'busy', redis.call('pttl', latch_key) }
end

-- Redisson opens its waiters on 0, and closes them again on 1.
local function open(latch_key, channel)
  redis.call('del', latch_key)
  publish(channel, '0')
end

local function set_count(latch_key, owner_key, receipt_key, channel, count, ttl)
  return once(receipt_key, function()
    if own_count(latch_key, owner_key) > 0 then return 0 end
    redis.call('set', latch_key, count)
    if ttl ~= '0' then redis.call('pexpire', latch_key, ttl) end
    publish(channel, '1')
    return 1
  end)
end

local function count_down(latch_key, owner_key, receipt_key, channel)
  return once(receipt_key, function()
    local count = own_count(latch_key, owner_key)
    if count > 1 then redis.call('decr', latch_key) elseif count == 1 then open(latch_key, channel) end
    return 1
  end)
end

local function delete(latch_key, owner_key, receipt_key, channel)
  return once(receipt_key, function()
    if own_count(latch_key, owner_key) == 0 then return 0 end
    open(latch_key, channel)
    return 1
  end)
end
`,
);

export class Latch extends Located {
  readonly label = 'latch';
  readonly family = 'latch';
  readonly discipline = 'together';
  protected readonly channelPrefix = 'redisson_countdownlatch__channel__';

  /** Redisson puts braces round this name even if it has some already. */
  override get channel(): string {
    const isPlain = !this.key.includes('{') || this.isSharded();
    return isPlain ? super.channel : `${this.channelPrefix}{${this.key}}`;
  }

  /** Waiting only reads, so there is nothing to undo. */
  bid(redis: Batcher): Bid<true> {
    return {
      target: this,
      attempt: () => redis.send(this.name, { procedure: latch.pass, keys: [this.key], args: [] }),
      read: (result) => Busy.from(result) ?? true,
      withdraw: () => undefined,
    };
  }

  count(): Operation {
    return { procedure: latch.count_of, keys: [this.key], args: [] };
  }

  setCount(receiptKey: string, count: number, ttlMs = 0): Operation {
    return this.#change(latch.set_count, receiptKey, `${count}`, `${ttlMs}`);
  }

  countDown(receiptKey: string): Operation {
    return this.#change(latch.count_down, receiptKey);
  }

  delete(receiptKey: string): Operation {
    return this.#change(latch.delete, receiptKey);
  }

  #change(procedure: Procedure, receiptKey: string, ...args: string[]): Operation {
    return { procedure, keys: [this.key, ownerKey(this.key), receiptKey], args: [this.channel, ...args] };
  }
}
