// For a holder that goes away and leaves its plain lock to lapse at a time of its choice.
import { defineScript, type Operation } from '../redis/script';

const parting = defineScript(
  ['set_lease'],
  `
local function set_lease(lock_key, field, lease)
  if type_of(lock_key) ~= 'hash' or redis.call('hexists', lock_key, field) == 0 then return { 'gone' } end
  return redis.call('pexpire', lock_key, lease)
end
`,
);

/** Unlike a renewal it may shorten the lease, so the holder's work must be over. Result: 1 or `{ 'gone' }`. */
export function setLease(key: string, field: string, leaseMs: number): Operation {
  return { procedure: parting.set_lease, keys: [key], args: [field, `${leaseMs}`] };
}
