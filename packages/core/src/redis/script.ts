import { createHash } from 'node:crypto';

export interface Script {
  readonly source: string;
  readonly sha: string;
}

/** A Lua function that can be called by name. */
export interface Procedure {
  readonly script: Script;
  readonly name: string;
}

/** One call of a procedure. The first key is the lock's own: clusters and proxies route by it. */
export interface Operation {
  readonly procedure: Procedure;
  readonly keys: readonly string[];
  readonly args: readonly string[];
}

/**
 * Whether a call reports `INFO replication`. A `guard` also runs no operation if the master has a replica, which
 * lets a client find that out in the round trip that takes its first lock.
 */
export type ReplicaCheck = 'skip' | 'report' | 'guard';

const PRELUDE = `
local function conflict(found)
  error('KEY_CONFLICT ' .. found, 0)
end

local function type_of(key)
  local reply = redis.call('type', key)
  return type(reply) == 'string' and reply or reply.ok
end

-- Returns how many clients heard. A message only speeds waiters up, so a refusal is not an error.
local function publish(channel, message)
  local heard = ARGV[1] == 'sharded' and redis.pcall('spublish', channel, message)
  if type(heard) ~= 'number' then heard = redis.pcall('publish', channel, message) end
  return type(heard) == 'number' and heard or 0
end
`;

const dispatcher = (branches: string) => `
local replies = { 0 }
if ARGV[2] ~= 'skip' then
  local info = redis.pcall('info', 'replication')
  if type(info) == 'string' then
    replies[1] = info
    if string.find(info, 'connected_slaves:[1-9]') then
      if ARGV[2] == 'guard' then return replies end
    elseif ARGV[2] == 'report' then
      replies[1] = info .. redis.call('info', 'stats') .. redis.call('info', 'server')
    end
  end
end
local k, a, last = 1, 3, #ARGV
while a <= last do
  local name, ok, reply = ARGV[a]
  ${branches}
  end
  if not ok then
    local message = type(reply) == 'table' and reply.err or tostring(reply)
    -- Clients must see this one, since some take it as their cue to reconnect.
    if string.find(message, 'READONLY', 1, true) then return { err = 'READONLY The server is a read-only replica.' } end
    reply = { 'failed', message }
  end
  replies[#replies + 1] = reply
end
-- Redis sends a number more cheaply than an array.
if #replies == 2 and replies[1] == 0 and type(replies[2]) == 'number' then return replies[2] end
return replies
`;

/**
 * Makes a script that runs any number of operations in one call, each shielded from the errors of the others.
 *
 * `names` are local functions of `lua`. Their parameters that end in `_key` come first and are read from KEYS, the
 * rest from ARGV. Each returns a number or a table, and must be safe to run twice, or late.
 *
 *     ARGV:  publishing mode, replica check, then the name and arguments of each operation
 *     Reply: the replication report or 0, then each operation's result or { 'failed', message };
 *            or just the result, if that is one number and there is no report
 */
export function defineScript<Name extends string>(names: readonly Name[], lua: string): Record<Name, Procedure> {
  const branches = names.map((name) => branchFor(name, lua)).join('\n  else');
  const source = PRELUDE + lua + dispatcher(branches);
  const script = { source, sha: createHash('sha1').update(source).digest('hex') };
  return Object.fromEntries(names.map((name) => [name, { script, name }])) as Record<string, Procedure>;
}

function branchFor(name: string, lua: string): string {
  const parameters = new RegExp(`^local function ${name}\\((.*)\\)`, 'm').exec(lua)?.[1]?.split(', ');
  if (!parameters) throw new Error(`The script has no function ${name}`);
  const keys = parameters.filter((each) => each.endsWith('_key')).map((_, index) => `KEYS[k + ${index}]`);
  const args = parameters.slice(keys.length).map((_, index) => `ARGV[a + ${index + 1}]`);
  return `if name == '${name}' then
    ok, reply = pcall(${[name, ...keys, ...args].join(', ')})
    k, a = k + ${keys.length}, a + ${args.length + 1}`;
}

/** The EVALSHA command for operations of one script. */
export function encode(script: Script, operations: readonly Operation[], sharded: boolean, check: ReplicaCheck) {
  const words = ['evalsha', script.sha, ''];
  for (const { keys } of operations) for (const key of keys) words.push(key);
  words[2] = String(words.length - 3);
  words.push(sharded ? 'sharded' : 'plain', check);
  for (const { procedure, args } of operations) {
    words.push(procedure.name);
    for (const arg of args) words.push(arg);
  }
  return words;
}

/** The word that a table result starts with, such as `busy`; `undefined` for a number. */
export function verdictOf(result: unknown): unknown {
  return Array.isArray(result) ? result[0] : undefined;
}

/** Whether a result says that the field is no longer in Redis. */
export function isGone(result: unknown): boolean {
  return verdictOf(result) === 'gone';
}
