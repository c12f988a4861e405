// The queue that format 1 keeps for fair and read-write locks, which this release reads so that both take turns.
//
//   writers   sorted set: field -> ticket, for waiters that want the lock to themselves
//   readers   sorted set: field -> ticket, for those that would share it
//   places    sorted set: field -> the server time at which the place lapses
//
// Our whole queue stands in it as one writer.
import { companionKey } from '../keys';

export const STAND_IN = 'relatch:0';

export function format1Keys(key: string): [writers: string, readers: string, places: string] {
  return [companionKey(key, 'writers'), companionKey(key, 'readers'), companionKey(key, 'places')];
}

/** Needs `CLOCK`. */
export const FORMAT_1 = `
local function format_1_queue(writers_key, readers_key, places_key)
  local STAND_IN, PLACE_MS, older = '${STAND_IN}', 5000, {}

  local function ticket_at(side, rank)
    local entry = redis.call('zrange', side, rank, rank, 'WITHSCORES')
    if #entry > 0 then return tonumber(entry[2]), entry[1] end
  end

  local function remove(side, field)
    redis.call('zrem', side, field)
    redis.call('zrem', places_key, field)
    if redis.call('zcard', places_key) == 0 then redis.call('del', writers_key, readers_key, places_key) end
  end

  function older.exists()
    return redis.call('exists', places_key) == 1
  end

  -- Its readers never wait for each other, so they would keep our writer out with no queue to show for it.
  function older.must_see(place)
    return string.find(place, '^%S+ %S+ %S+ %S+ %S+:write ')
  end

  function older.join(now)
    if not tonumber(redis.call('zscore', writers_key, STAND_IN)) then
      redis.call('zadd', writers_key, whole(math.max(ticket_at(writers_key, -1) or 0, ticket_at(readers_key, -1) or 0) + 1), STAND_IN)
    end
    redis.call('zadd', places_key, whole(now + PLACE_MS), STAND_IN)
    for _, key in ipairs({ writers_key, readers_key, places_key }) do redis.call('pexpire', key, PLACE_MS) end
  end

  function older.leave()
    if older.exists() then remove(writers_key, STAND_IN) end
  end

  -- If one of its waiters must go first: the time until that one's place lapses.
  function older.wait_ms(now, joins)
    if not older.exists() then return end
    local own = tonumber(redis.call('zscore', writers_key, STAND_IN)) or math.huge
    for _, side in ipairs({ writers_key, readers_key }) do
      local ticket, field = ticket_at(side, 0)
      while ticket and ticket < own do
        local left = (tonumber(redis.call('zscore', places_key, field)) or 0) - now
        if left > 0 and joins then older.join(now) end
        if left > 0 then return left end
        remove(side, field)
        ticket, field = ticket_at(side, 0)
      end
    end
  end

  -- Behind the front, its waiters listen only for the number in their own field.
  function older.call(channel)
    if not older.exists() then return end
    local _, writer = ticket_at(writers_key, 0)
    if writer and writer ~= STAND_IN then publish(channel, string.match(writer, ':(%d+)')) end
    for _, reader in ipairs(redis.call('zrange', readers_key, 0, -1)) do publish(channel, string.match(reader, ':(%d+)')) end
  end

  return older
end
`;
