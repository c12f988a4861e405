import { defineScript, type Invocation } from '../script';

/** For an action that cannot be made safe to repeat: its first result is kept, and answers every repeat. */
export const ONCE = `
local function once(receipt_key, action)
  local result = tonumber(redis.call('get', receipt_key)) or action()
  -- Written on a repeat too, because WAIT vouches only for a connection that has written.
  redis.pcall('set', receipt_key, result, 'px', 600000)
  return result
end
`;

const receipts = defineScript(
  ['forget'],
  `
-- The lock's key is there to route the call.
local function forget(lock_key, receipt_key)
  return redis.call('del', receipt_key)
end
`,
);

export function forgetReceipt(key: string, receiptKey: string): Invocation {
  return receipts.forget.with(key, receiptKey);
}
