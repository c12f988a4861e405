// The fair lock: the plain lock's hash, entered through a queue.
import { defineScript, type Operation } from '../redis/script';
import type { Site } from './kind';
import { CLOCK } from './lua';
import { MUTEX, Mutex } from './mutex';
import { QUEUE, queueKeys } from './queue';

const fair = defineScript(
  ['acquire', 'release'],
  `${MUTEX}${CLOCK}${QUEUE}
local function acquire(lock_key, writers_key, readers_key, places_key, field, lease, will_wait)
  local queue = open_queue(writers_key, readers_key, places_key)
  local is_repeat = mutex_ttl(lock_key) ~= -2 and redis.call('hexists', lock_key, field) == 1
  local held_back = not is_repeat and held_back_for(queue, writers_key, field)
  local ttl = held_back or take(lock_key, field, lease)
  if ttl then return busy(queue, writers_key, field, will_wait, ttl, held_back) end
  leave_queue(queue, field)
  return 1
end

local function release(lock_key, writers_key, readers_key, places_key, field, channel)
  local queue = open_queue(writers_key, readers_key, places_key)
  give_up_place(queue, field, channel)
  if redis.call('hdel', lock_key, field) == 0 then return { 'gone' } end
  call_next(queue, channel, 0)
  return publish(channel, '0')
end
`,
);

export class FairMutex extends Mutex {
  constructor(site: Site) {
    super(site, 'fair', 'placed');
  }

  override acquire(field: string, leaseMs: number, willWait: boolean): Operation {
    const args = [field, `${leaseMs}`, willWait ? '1' : '0'];
    return { procedure: fair.acquire, keys: [this.key, ...queueKeys(this.key)], args };
  }

  override release(field: string): Operation {
    return { procedure: fair.release, keys: [this.key, ...queueKeys(this.key)], args: [field, this.channel] };
  }
}
