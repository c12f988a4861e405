// The fair lock: the plain lock, but each waiting task has a place of its own, and a client never passes it on by itself.
import { CLOCK } from '../lua/common';
import { FORMAT_1, format1Keys } from '../lua/format-1';
import { queueKey, queueLua } from '../lua/queue';
import { defineScript } from '../script';
import type { HeldKind } from './kind';
import { MUTEX, plainLock, QUEUED_MUTEX } from './mutex';

const fair = defineScript(
  ['acquire', 'release'],
  `${MUTEX}${CLOCK}${queueLua()}${QUEUED_MUTEX}${FORMAT_1}
-- The older queue matters only while somebody stands in it.
local function if_in_use(writers_key, readers_key, places_key)
  return redis.call('exists', places_key) == 1 and format_1_queue(writers_key, readers_key, places_key)
end

local function acquire(lock_key, queue_key, writers_key, readers_key, places_key, field, lease, request)
  return enter(lock_key, queue_key, field, lease, request, if_in_use(writers_key, readers_key, places_key)) or 1
end

local function release(lock_key, queue_key, writers_key, readers_key, places_key, field, channel, place)
  local older = if_in_use(writers_key, readers_key, places_key)
  local result = leave(lock_key, queue_key, field, channel, place, older)
  if older then older.call(channel) end
  return result
end
`,
);

const keysOf = (key: string) => [key, queueKey(key), ...format1Keys(key)];

export const fairLock: HeldKind = {
  ...plainLock,
  sharesPlace: false,
  isPassable: false,
  acquire: ({ key }, holderId, { leaseMs }, { request }) =>
    fair.acquire.with(...keysOf(key), holderId, `${leaseMs}`, request),
  release: ({ key }, holderId, channel, place) => fair.release.with(...keysOf(key), holderId, channel, place),
};
