// Takes or releases several plain locks in one step. Its `keys` are those of the locks, then those of their queues, and then
// those of their witnesses, if there are any.
import { MEMBER_SUFFIXES } from '../holder-ids';

/** Lua for the id of the member `at`. To format a number would take as long as a command. */
const FIELD = `group .. string.sub('${MEMBER_SUFFIXES.join('')}', 2 * at - 1, 2 * at)`;

/** Needs the plain lock's `reserve` and `release_any`. */
export const groupsLua = (channelPrefix: string) => `
-- A repeat finds its own first run in the way. The caller then undoes it, and asks for each lock by itself.
local function acquire_all(keys, size, group, lease)
  if redis.call('exists', unpack(keys)) ~= 0 then return { 'busy', 0 } end
  for at = 1, size do
    local field = ${FIELD}
    if witnessed then witnessed(keys[2 * size + at], 'grant', field, lease, reserve, keys[at], field, lease)
    else reserve(keys[at], field, lease) end
  end
  return 1
end

local function release_all(keys, size, group)
  local has_queues, gone = redis.call('exists', unpack(keys, size + 1, 2 * size)) ~= 0
  for at = 1, size do
    local key, field, queue_key, ok, reply = keys[at], ${FIELD}, keys[size + at], true, 1
    local channel = string.find(key, '{', 1, true) and '${channelPrefix}' .. key or '${channelPrefix}{' .. key .. '}'
    if witnessed then ok, reply = pcall(witnessed, keys[2 * size + at], 'release', field, '0', release_any, key, has_queues and queue_key or key, field, channel, '')
    elseif not has_queues and redis.pcall('hdel', key, field) == 1 then publish(channel, '0')
    else ok, reply = pcall(release_any, key, queue_key, field, channel, '') end
    if reply ~= 1 then
      -- Other data under one key must not keep the rest taken.
      if not ok and not string.find(message_of(reply), 'WRONGTYPE', 1, true) then error(reply, 0) end
      gone = gone or { 'gone' }
      gone[#gone + 1] = at - 1
    end
  end
  return gone or 1
end
`;
