import type { Transport } from '../transport/transport';
import { ownerKey } from './kinds/simple';
import type { WaitRecord, WaitStore } from './lock-store';
import { LockOperation } from './operation';
import { integer } from './replies';
import { defineScript, type Invocation } from './script';
import { decodeRecord, encodeBody, nameOf, WAITS_OF, waitsKey } from './wait-records';

// A script of its own, so that a refusal of it fails no operation on a lock.
const records = defineScript(
  ['write', 'erase', 'read'],
  `${WAITS_OF}
local function holds(lock_key, owner_key, field)
  local found = type_of(lock_key)
  if found == 'hash' then return redis.call('hexists', lock_key, field) == 1 end
  return found == 'string' and (redis.call('get', lock_key) == field or redis.call('get', owner_key) == field)
end

local function write(lock_key, owner_key, waits_key, field, version, body, ttl)
  if not holds(lock_key, owner_key, field) then return 0 end
  local record = waits_of(waits_key)
  if not record[1] and redis.call('exists', waits_key) == 1 then conflict('data where a record of waits belongs') end
  if record[1] == field and (tonumber(record[2]) or 0) >= tonumber(version) then return 0 end
  redis.call('hset', waits_key, 'holder', field, 'version', version, 'body', body)
  redis.call('pexpire', waits_key, ttl)
  return 1
end

local function erase(lock_key, waits_key, field, version)
  local record = waits_of(waits_key)
  if record[1] ~= field or (tonumber(record[2]) or 0) > tonumber(version) then return 0 end
  return redis.call('del', waits_key)
end

local function read(lock_key, owner_key, waits_key)
  local record = waits_of(waits_key)
  return record[1] and holds(lock_key, owner_key, record[1]) and record or {}
end
`,
);

/** Keeps each record beside its lock. None needs replicas: one that a failover loses is soon written again. */
export class RedisWaitStore implements WaitStore {
  constructor(
    private readonly transport: Transport,
    private readonly prefix: string,
  ) {}

  async write(key: string, record: WaitRecord, ttlMs: number): Promise<void> {
    const args = [record.holderId, `${record.version}`, encodeBody(record), `${ttlMs}`];
    await this.#send(key, records.write.with(...keysOf(key), ...args), integer);
  }

  async erase(key: string, holderId: string, version: number): Promise<void> {
    const args = [holderId, `${version}`];
    await this.#send(key, records.erase.with(key, waitsKey(key), ...args), integer);
  }

  read(key: string): Promise<WaitRecord | undefined> {
    return this.#send(key, records.read.with(...keysOf(key)), decodeRecord);
  }

  nameOf(key: string): string {
    return nameOf(key, this.prefix);
  }

  #send<Result>(key: string, invocation: Invocation, decode: (reply: unknown) => Result): Promise<Result> {
    return this.transport.send(new LockOperation({ name: this.nameOf(key), key }, invocation, decode));
  }
}

const keysOf = (key: string) => [key, ownerKey(key), waitsKey(key)];
