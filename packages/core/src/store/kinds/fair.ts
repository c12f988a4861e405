// The fair lock: the plain lock's hash, entered through a queue.
import { CLOCK } from '../lua/common';
import { QUEUE, queueKeys } from '../lua/queue';
import { defineScript } from '../script';
import type { HeldKind } from './kind';
import { MUTEX, plainLock } from './mutex';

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

export const fairLock: HeldKind = {
  ...plainLock,
  discipline: 'placed',
  acquire: ({ key }, holderId, { leaseMs, willWait }) => ({
    procedure: fair.acquire,
    keys: [key, ...queueKeys(key)],
    args: [holderId, `${leaseMs}`, willWait ? '1' : '0'],
  }),
  release: ({ key }, holderId, channel) => ({
    procedure: fair.release,
    keys: [key, ...queueKeys(key)],
    args: [holderId, channel],
  }),
};
