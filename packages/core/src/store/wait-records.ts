// What the holder of an exclusive lock is waiting for. Deadlock detection writes these records and follows them.
import { companionKey } from './keys';
import type { WaitRecord } from './lock-store';
import { integer, unexpected } from './replies';

export function waitsKey(key: string): string {
  return companionKey(key, 'waits');
}

/** Defines `waits_of`, which gives the fields of a record, or nothing if there is none. */
export const WAITS_OF = `
local function waits_of(waits_key)
  if type_of(waits_key) ~= 'hash' then return {} end
  local holder = redis.call('hget', waits_key, 'holder')
  return holder and { holder, redis.call('hget', waits_key, 'version'), redis.call('hget', waits_key, 'body') } or {}
end
`;

export function encodeBody({ host, pid, waits }: WaitRecord): string {
  return JSON.stringify({ host, pid, waits });
}

/** Reads a result of `waits_of`. A record that is damaged, or that a later release wrote in another form, is none. */
export function decodeRecord(reply: unknown): WaitRecord | undefined {
  if (!Array.isArray(reply)) throw unexpected(reply);
  const [holderId, version, body] = reply as unknown[];
  if (typeof holderId !== 'string' || typeof body !== 'string') return undefined;
  try {
    const { host, pid, waits } = JSON.parse(body) as WaitRecord;
    const isWhole = typeof host === 'string' && Number.isInteger(pid) && waits.every(isWait);
    return isWhole ? { holderId, version: integer(version), host, pid, waits } : undefined;
  } catch {
    return undefined;
  }
}

function isWait({ id, since, key, turn, blocks }: WaitRecord['waits'][number]): boolean {
  return [id, since].every(Number.isFinite) && [key, turn, blocks].every((text) => typeof text === 'string');
}

/** What a client with `prefix` calls the lock at `key`. Another client's lock may lie outside that prefix. */
export function nameOf(key: string, prefix: string): string {
  return key.startsWith(prefix) ? key.slice(prefix.length) : key;
}
