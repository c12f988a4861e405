// The queue in Redis that fair and read-write locks share.
//
//   writers   sorted set: field -> ticket, for waiters that want the lock to themselves
//   readers   sorted set: field -> ticket, for those that would share it
//   places    sorted set: field -> the server time at which the place lapses, unless its waiter asks again
import { companionKey } from '../keys';

export function queueKeys(key: string): [writers: string, readers: string, places: string] {
  return [companionKey(key, 'writers'), companionKey(key, 'readers'), companionKey(key, 'places')];
}

/** Needs `CLOCK`. */
export const QUEUE = `
local PLACE_MS = 5000

local function open_queue(writers_key, readers_key, places_key)
  return { writers = writers_key, readers = readers_key, places = places_key, now = now_ms() }
end

local function number_of(field)
  return string.match(field, ':(%d+)')
end

local function leave_queue(queue, field)
  local removed = redis.call('zrem', queue.writers, field) + redis.call('zrem', queue.readers, field)
  if redis.call('zrem', queue.places, field) + removed > 0 and redis.call('zcard', queue.places) == 0 then
    redis.call('del', queue.writers, queue.readers, queue.places)
  end
end

-- The first live waiter of one side, its ticket and its place's expiry. Dead ones before it are dropped.
local function first_of(queue, side)
  while true do
    local first = redis.call('zrange', side, 0, 0, 'WITHSCORES')
    if #first == 0 then return nil, math.huge end
    local lapses_at = tonumber(redis.call('zscore', queue.places, first[1]))
    if lapses_at and lapses_at > queue.now then return first[1], tonumber(first[2]), lapses_at end
    leave_queue(queue, first[1])
  end
end

local function last_ticket(side)
  local last = redis.call('zrange', side, -1, -1, 'WITHSCORES')
  return #last > 0 and tonumber(last[2]) or 0
end

-- If a waiter that came earlier must go first: the time until its place lapses.
local function held_back_for(queue, side, field)
  local _, writer, writer_lapses_at = first_of(queue, queue.writers)
  local _, reader, reader_lapses_at = first_of(queue, queue.readers)
  local own = tonumber(redis.call('zscore', side, field)) or math.huge
  if writer < own then return writer_lapses_at - queue.now end
  if reader < own and side == queue.writers then return reader_lapses_at - queue.now end
end

-- Takes a place, or renews it. A waiter at the front listens for any unlock, the others for their own number.
local function busy(queue, side, field, will_wait, ttl, held_back)
  if will_wait == '1' then
    if not tonumber(redis.call('zscore', side, field)) then
      redis.call('zadd', side, whole(math.max(last_ticket(queue.writers), last_ticket(queue.readers)) + 1), field)
    end
    redis.call('zadd', queue.places, whole(queue.now + PLACE_MS), field)
    for _, key in ipairs({ queue.writers, queue.readers, queue.places }) do redis.call('pexpire', key, PLACE_MS) end
  end
  return { 'busy', held_back or ttl, held_back and number_of(field) or '' }
end

-- Calls those who are at the front of the queue, and came after the given ticket.
local function call_next(queue, channel, after, skips_readers)
  local writer, writer_ticket = first_of(queue, queue.writers)
  local _, reader_ticket = first_of(queue, queue.readers)
  if writer_ticket < reader_ticket then
    if writer_ticket > after then publish(channel, number_of(writer)) end
  elseif not skips_readers then
    local readers = redis.call('zrangebyscore', queue.readers, whole(after), writer and whole(writer_ticket) or '+inf')
    for _, reader in ipairs(readers) do publish(channel, number_of(reader)) end
  end
end

-- Calls only those whom the waiter was holding back, so that n who give up cost n messages and not n squared.
local function give_up_place(queue, field, channel)
  local as_reader = tonumber(redis.call('zscore', queue.readers, field))
  local ticket = as_reader or tonumber(redis.call('zscore', queue.writers, field))
  if not ticket then return end
  leave_queue(queue, field)
  call_next(queue, channel, ticket, as_reader)
end
`;
