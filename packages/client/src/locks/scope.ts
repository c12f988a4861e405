import { type BaseHold, libraryCall, LockTimeoutError, type Position, runAsHolder } from '@relatch/core';
import { callback, type Order } from '../options';

export function orTimeout<H>(hold: H | null, name: string, order: Order): H {
  if (hold === null) throw new LockTimeoutError(name, order.waitMs);
  return hold;
}

/** Runs `fn` under the hold that `take` gets, and releases that afterwards. */
export async function withHold<H extends BaseHold, T>(
  call: string,
  fn: (hold: H) => T,
  take: (caller: Position) => Promise<H>,
): Promise<Awaited<T>> {
  callback(fn, call);
  const hold = await libraryCall(take);
  let result: Awaited<T>;
  try {
    result = await runAsHolder(hold.attempts(), fn, [hold]);
  } finally {
    try {
      await hold.release();
    } catch {}
  }
  if (hold.isLost) throw hold.signal.reason;
  return result;
}
