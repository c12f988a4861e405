// The queue of a lock, in which the waiters of every kind stand. It is one sorted set, with three sorts of member:
//
//   a place           its ticket, which is positive and about the server's time in microseconds
//   a client's inbox  minus the time at which that client's places lapse; with 'polls ' in front if it does not listen
//   'outsiders'       minus the time at which to look for waiters outside the queue again
import { companionKey } from '../keys';

/** How long the lock is kept for a waiter that must confirm its turn before it enters. */
export const RESERVATION_MS = 2000;
/** A release pushes a whole lease only to a client that has asked this recently. Any other may have stalled. */
const RECENT_MS = 100;
/** In a message, it stands in place of a ticket, and tells the waiter to ask again. */
const ASK_AGAIN = 0;
/** Clients that use the queue subscribe to the lock's channel with this after it too, so that others can be counted. */
export const MEMBERS_SUFFIX = ':relatch_members';

export function queueKey(key: string): string {
  return companionKey(key, 'queue');
}

/** What the queue knows of a waiter. */
export interface Place {
  /** Waiters of different types cannot share a key. */
  readonly type: string;
  /** The lease that it gets with an offer. */
  readonly leaseMs: number;
  /** For a semaphore: how many permits it wants, and of how many. */
  readonly share: number;
  readonly permits: number;
  readonly holderId: string;
  /** The channel on which only its client listens. */
  readonly inbox: string;
}

export function encodePlace({ type, leaseMs, share, permits, holderId, inbox }: Place): string {
  return `${type} ${leaseMs} ${share} ${permits} ${holderId} ${inbox}`;
}

/** Asks for a place, or keeps it alive. A new one gets `ticket`, unless that is 0. */
export function encodeRequest(place: string, isListening: boolean, ticket: number): string {
  return `${isListening ? 1 : 0} ${ticket} ${place}`;
}

/** A message in an inbox. With a `ticket`, that place has been granted its lease. Without, the waiter should ask. */
export interface Offer {
  readonly holderId: string;
  readonly ticket: number | undefined;
}

export function decodeOffer(message: string): Offer {
  const space = message.indexOf(' ');
  const ticket = Number(message.slice(0, space));
  return { holderId: message.slice(space + 1), ticket: ticket === ASK_AGAIN ? undefined : ticket };
}

/** Lua for a script that has reserved the lock for `field` out of turn. Its attempt may have come first, and taken `place`. */
export const CALL_FROM_QUEUE = `
  if redis.pcall('zrem', optional_queue_key, place) == 1 then publish(inbox, '${ASK_AGAIN} ' .. field) end`;

/**
 * `clock` is the Lua that defines `whole` and `now_us`, unless the script has them already. A kind describes its lock
 * to the queue as a table:
 *
 *     key, queue_key, type
 *     is_full          nobody can enter, whoever it is
 *     fits(waiter)     whether that waiter could enter now
 *     reserve(waiter)  makes it a holder for waiter.lease
 *     retry_ms()       when the obstacle expires by itself
 */
export const queueLua = (clock = '') => `
-- Every call of a script creates all its functions, so these wait until somebody has to queue.
local function open_queue(lock)
  ${clock}
  local PLACE_MS, PAUSE_MS, PAUSE_EVERY_MS, MOST_ADMITTED = 3000, 10, 100, 256
  local key, micros = lock.queue_key, now_us()
  local now = math.floor(micros / 1000)

  local function time_of(member)
    return -(tonumber(redis.call('zscore', key, member)) or 0)
  end

  local function parse(place)
    local type, lease, share, permits, field, inbox = string.match(place, '^(%S+) (%d+) (%d+) (%d+) (%S+) (.*)$')
    local is_brief = tonumber(lease) < ${RESERVATION_MS}
    return { type = type, lease = lease, is_brief = is_brief, share = share, permits = permits, field = field, inbox = inbox }
  end

  -- Counts the subscribers of one or two channels. The third result is the error, if the server will not say.
  local function listeners(...)
    local counts = redis.pcall('pubsub', is_sharded and 'shardnumsub' or 'numsub', ...)
    if type(counts) == 'table' then return counts[2], counts[4], counts.err end
  end

  local function is_alive(inbox, listens_until)
    if listens_until > now then return listeners(inbox) ~= 0 end
    return time_of('polls ' .. inbox) > now
  end

  -- For how long the lock is left to those outside the queue. Only a release, which has the channel, starts a pause.
  local function pause_ms(channel)
    local looks_at = time_of('outsiders')
    if now < looks_at - PAUSE_EVERY_MS then return looks_at - PAUSE_EVERY_MS - now end
    if now < looks_at or not channel then return end
    local all, members, is_refused = listeners(channel, channel .. '${MEMBERS_SUFFIX}')
    -- If outsiders cannot be counted, pause at intervals. A new queue has no record of the last pause, so the clock decides.
    local is_due = is_refused and (looks_at > 0 or now % PAUSE_EVERY_MS < PAUSE_MS)
    local pause = (is_due or (all and all > members)) and PAUSE_MS or nil
    redis.call('zremrangebyscore', key, whole(-now), '0')
    redis.call('zadd', key, whole(-now - PAUSE_EVERY_MS - (pause or 0)), 'outsiders')
    return pause
  end

  -- Grants the lock to the first waiters for as long as they fit, and tells each but the one who is asking.
  local function admit(asker, channel)
    local outcome, admitted, has_brief, first = {}, 0, false
    while true do
      first = redis.call('zrangebyscore', key, '(0', '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
      outcome.is_empty = #first == 0
      if outcome.is_empty or lock.is_full or admitted == MOST_ADMITTED then break end
      local waiter = parse(first[1])
      local is_asker = waiter.field == asker
      local listens_until = is_asker and math.huge or time_of(waiter.inbox)
      if waiter.type == lock.type and (is_asker or is_alive(waiter.inbox, listens_until)) then
        -- A brief reservation would lapse between two polls, so a poller's turn waits for it.
        if not lock.fits(waiter) or (waiter.is_brief and listens_until <= now) then break end
        outcome.pause_ms = admitted == 0 and pause_ms(channel)
        if outcome.pause_ms then break end
        local asked_at = listens_until - PLACE_MS
        local must_confirm = now - asked_at > ${RECENT_MS}
        if must_confirm and not waiter.is_brief then waiter.lease = '${RESERVATION_MS}' end
        lock.reserve(waiter)
        admitted, has_brief = admitted + 1, has_brief or waiter.is_brief
        if is_asker then outcome.has_asker = true
        else publish(waiter.inbox, (must_confirm and '${ASK_AGAIN}' or whole(tonumber(first[2]))) .. ' ' .. waiter.field) end
      end
      redis.call('zrem', key, first[1])
    end
    outcome.has_admitted = admitted > 0
    -- The next waiter must learn of a lease that may lapse before its poll, or go on where this script has stopped.
    if not outcome.is_empty and (has_brief or admitted == MOST_ADMITTED) then
      local next = parse(first[1])
      publish(next.inbox, '${ASK_AGAIN} ' .. next.field)
    end
    if outcome.is_empty then redis.call('del', key) end
    return outcome
  end

  local function join(request)
    local listens, inherited, place = string.match(request, '^(%d) (%d+) (.*)$')
    local inbox, ticket = parse(place).inbox, tonumber(redis.call('zscore', key, place))
    -- A server that is out of memory lets a script go on once it has written, and this place needs no more.
    if ticket then redis.call('pexpire', key, PLACE_MS) end
    if not ticket and inherited ~= '0' then ticket = tonumber(inherited) end
    if not ticket then
      local last = redis.call('zrange', key, -1, -1, 'WITHSCORES')
      ticket = math.max(micros, #last > 0 and tonumber(last[2]) + 1.0 or 0)
    end
    redis.call('zadd', key, whole(ticket), place, whole(-now - PLACE_MS), listens == '1' and inbox or 'polls ' .. inbox)
    if listens ~= '1' then redis.call('zrem', key, inbox) end
    redis.call('pexpire', key, PLACE_MS)
    return whole(ticket)
  end

  local function ask(own, request)
    local ticket = request ~= '' and join(request)
    local outcome = lock.is_full and {} or admit(own.field)
    if outcome.has_asker then return end
    if not ticket then
      if outcome.is_empty and lock.fits(own) then return end
      return { 'busy', outcome.pause_ms or lock.retry_ms() }
    end
    local ahead = redis.call('zcount', key, '(0', '(' .. ticket)
    return { 'busy', outcome.pause_ms and outcome.pause_ms + ahead * PAUSE_MS or lock.retry_ms(), ticket, ahead }
  end

  return ask, admit
end

-- Whether the queue exists, or nil if it is out of reach, as while the slot moves. Waiters then race for the lock.
local function has_queue(lock_key, queue_key, lock_exists)
  local found = queue_key ~= lock_key and redis.pcall('exists', lock_key, queue_key)
  if type(found) == 'number' then return found > (lock_exists and 1 or 0) end
end

-- Returns nothing if it is the turn of own, a waiter that does not hold the lock. Otherwise returns the busy result.
local function await_turn(lock, lock_exists, own, request)
  local fits = lock.fits(own)
  local is_queued = has_queue(lock.key, lock.queue_key, lock_exists)
  if fits and not is_queued then return end
  if not fits and (is_queued == nil or request == '') then return { 'busy', lock.retry_ms() } end
  return (open_queue(lock))(own, request)
end

-- Gives up a place, if any, and passes the lock on. Returns whether the lock's channel must announce that it is free.
local function hand_on(lock, place, channel, is_freed)
  local _, admit = open_queue(lock)
  if place ~= '' then redis.call('zrem', lock.queue_key, place) end
  local outcome = admit(nil, channel)
  return outcome.pause_ms or (is_freed and outcome.is_empty and not outcome.has_admitted)
end
`;

/** Defines `queued`, which describes a lock that has one holder. Needs the kind's `reserve(lock_key, field, lease)`. */
export const exclusiveLua = (placeType: string) => `
local function queued(lock_key, queue_key, is_full)
  local lock = { key = lock_key, queue_key = queue_key, type = '${placeType}', is_full = is_full }
  function lock.fits() return not lock.is_full end
  function lock.retry_ms() return redis.call('pttl', lock_key) end
  function lock.reserve(waiter)
    reserve(lock_key, waiter.field, waiter.lease)
    lock.is_full = true
  end
  return lock
end
`;
