import { createHash } from 'node:crypto';
import type { Script, ScriptCall } from '../transport/script';
import { type CompiledScript, decodeReply, encodeCall } from './encoding';
import { WITNESS } from './lua/witness';

/** A Lua function that can be called by name. */
export class Procedure {
  readonly keyCount: number;
  /** The index of the key that it can do without, or -1. */
  readonly optionalKeyAt: number;

  constructor(
    readonly library: Library,
    readonly name: string,
    readonly parameters: readonly string[],
  ) {
    this.keyCount = parameters.filter((each) => each.endsWith('_key')).length;
    this.optionalKeyAt = parameters.findIndex((each) => each.startsWith('optional_'));
  }

  /** Takes a value for each parameter. The first is the lock's own key: clusters and proxies route by it. */
  with(...values: string[]): Invocation {
    if (values.length !== this.parameters.length) throw new Error(`${this.name} takes ${this.parameters.join(', ')}`);
    return new Invocation(this, values, this.keyCount);
  }

  /** For one whose first parameters are `keys` and `size`. Each member has two keys, and the members' own come first. */
  withGroup(keys: readonly string[], ...rest: string[]): Invocation {
    return new Invocation(this, keys.concat(`${keys.length / 2}`, rest), keys.length, keys.length / 2);
  }
}

/** One call of a procedure. */
export class Invocation {
  constructor(
    readonly procedure: Procedure,
    /** Its keys, and then its arguments. */
    readonly values: readonly string[],
    readonly keyCount: number,
    /** How many locks it is about. Their keys come first. */
    readonly width = 1,
  ) {}
}

/**
 * By the name of a procedure: Lua that comes first if the script has only that one call to make, and no
 * report to give. It has the procedure's parameters and `publish`, and returns its result or else changes nothing.
 * Redis creates all of a script's functions anew for each call, which costs more than a few commands.
 */
type Shortcuts<Name extends string = string> = Partial<Record<Name, string>>;

const PUBLISH = `
local redis, KEYS, ARGV = redis, KEYS, ARGV
local is_sharded = ARGV[1] == 'sharded'

-- A message only speeds waiters up, so a refusal is not an error.
local function publish(channel, message)
  if is_sharded and type(redis.pcall('spublish', channel, message)) == 'number' then return end
  redis.pcall('publish', channel, message)
end
`;

const PRELUDE = `
local function conflict(found)
  error('KEY_CONFLICT ' .. found, 0)
end

local function message_of(failure)
  return type(failure) == 'table' and failure.err or tostring(failure)
end

local function type_of(key)
  local reply = redis.call('type', key)
  return type(reply) == 'string' and reply or reply.ok
end
`;

const dispatcher = (branches: string) => `
local replies = { 0 }
if ARGV[2] ~= '' then
  local function info(section)
    local text = redis.pcall('info', section)
    return type(text) == 'string' and text or ''
  end
  replies[1] = '\\n' .. info('replication')
  if not string.find(replies[1], 'master_replid:' .. ARGV[2], 1, true) then
    replies[1] = replies[1] .. info('server') .. info('memory') .. info('stats')
  end
end
local k, a, last = 1, 3, #ARGV
while a <= last do
  local name, times, ok, reply = ARGV[a], ARGV[a + 1]
  a = a + 2
  for _ = 1, tonumber(times) do
    ${branches}
    end
    if not ok then
      local message = message_of(reply)
      -- Clients must see this one, since some take it as their cue to reconnect.
      if string.find(message, 'READONLY', 1, true) then return { err = 'READONLY The server is a read-only replica.' } end
      reply = { 'failed', message }
    end
    replies[#replies + 1] = reply
  end
end
-- Redis sends a number more cheaply than an array.
if #replies == 2 and replies[1] == 0 and type(replies[2]) == 'number' then return replies[2] end
return replies
`;

/**
 * Procedures that make one script, which runs any number of them in one call, each shielded from the errors of the
 * others. A server that may evict gets a second script, so that the others pay nothing for witnesses.
 *
 *     ARGV:  'sharded' or 'plain'; '' or the replication id to report against; for each run of calls to one
 *            procedure, its name, their number and their arguments
 *     Reply: the report or 0, then each procedure's result or { 'failed', message };
 *            or just the result, if that is one number and there is no report
 */
export class Library implements Script {
  readonly decode = decodeReply;
  readonly procedures: readonly Procedure[];
  #plain: CompiledScript | undefined;
  #witnessed: CompiledScript | undefined;

  constructor(
    names: readonly string[],
    private readonly lua: string,
    private readonly shortcuts: Shortcuts,
  ) {
    this.procedures = names.map((name) => new Procedure(this, name, this.#parametersOf(name)));
  }

  encode(call: ScriptCall): string[] {
    const script = call.hasWitnesses
      ? (this.#witnessed ??= this.#compile(call))
      : (this.#plain ??= this.#compile(call));
    return encodeCall(call, script);
  }

  #compile({ hasWitnesses }: { hasWitnesses: boolean }): CompiledScript {
    const branches = this.procedures.map((each) => this.#branchFor(each, hasWitnesses)).join('\n  else');
    const start = hasWitnesses ? PRELUDE + WITNESS : `${this.#shortcutLua()}${PRELUDE}local witnessed, has_witness\n`;
    const source = PUBLISH + start + this.lua + dispatcher(branches);
    return { source, sha: createHash('sha1').update(source).digest('hex') };
  }

  #parametersOf(name: string): string[] {
    const parameters = new RegExp(`^local function ${name}\\((.*)\\)`, 'm').exec(this.lua)?.[1]?.split(', ');
    if (!parameters) throw new Error(`The script has no function ${name}`);
    return parameters;
  }

  #shortcutLua(): string {
    const blocks = this.procedures.map(({ name, parameters, keyCount }) => {
      const body = this.shortcuts[name];
      if (body === undefined) return '';
      const values = parameters.map((_, at) => (at < keyCount ? `KEYS[${at + 1}]` : `ARGV[${at - keyCount + 5}]`));
      return `if ARGV[3] == '${name}' and #KEYS == ${keyCount} and ARGV[2] == '' then
  local ${parameters.join(', ')} = ${values.join(', ')}${body}
end
`;
    });
    return blocks.join('');
  }

  /**
   * With witnesses, each call has one more key for each lock and three more arguments, which come last and go to
   * `witnessed`. A group's procedure calls that itself.
   */
  #branchFor({ name, parameters, keyCount }: Procedure, hasWitnesses: boolean): string {
    if (parameters[0] === 'keys') {
      const rest = parameters.slice(2).map((_, index) => `ARGV[a + ${index + 1}]`);
      return `if name == '${name}' then
    local size, first = tonumber(ARGV[a]), k
    k = k + size * ${hasWitnesses ? 3 : 2}
    ok, reply = pcall(${name}, { unpack(KEYS, first, k - 1) }, size, ${rest.join(', ')})
    a = a + ${rest.length + (hasWitnesses ? 4 : 1)}`;
    }
    const keys = Array.from({ length: keyCount + (hasWitnesses ? 1 : 0) }, (_, index) => `KEYS[k + ${index}]`);
    const args = Array.from(
      { length: parameters.length - keyCount + (hasWitnesses ? 3 : 0) },
      (_, index) => `ARGV[a + ${index}]`,
    );
    const advance = `k, a = k + ${keys.length}, a + ${args.length}`;
    const wrapper = hasWitnesses ? ['witnessed', ...keys.splice(-1), ...args.splice(-3)] : [];
    return `if name == '${name}' then
    ok, reply = pcall(${[...wrapper, name, ...keys, ...args].join(', ')})
    ${advance}`;
  }
}

/**
 * `names` are local functions of `lua`. Their parameters that end in `_key` come first and are read from KEYS, the
 * rest from ARGV. Each returns a number or a table, and must be safe to run twice, or late. It may touch no other key,
 * since some servers refuse that.
 *
 * While a slot moves, a cluster refuses a script with several keys unless all exist. The lock's own key is then sent in
 * place of one whose name starts with `optional_`.
 */
export function defineScript<Name extends string>(
  names: readonly Name[],
  lua: string,
  shortcuts: Shortcuts<NoInfer<Name>> = {},
): Record<Name, Procedure> {
  const { procedures } = new Library(names, lua, shortcuts);
  return Object.fromEntries(procedures.map((each) => [each.name, each])) as Record<string, Procedure>;
}
