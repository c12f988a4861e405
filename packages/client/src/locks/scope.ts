import { currentContext, LockTimeoutError, type OwnedHold, runInContext } from '@relatch/core';
import { callback, type Order } from '../options';

export function orTimeout<H>(hold: H | null, name: string, order: Order): H {
  if (hold === null) throw new LockTimeoutError(name, order.waitMs);
  return hold;
}

/** Runs `fn` under the hold that `take` gets, and releases that afterwards. */
export async function withHold<H extends OwnedHold, T>(
  call: string,
  fn: (hold: H) => T,
  take: () => Promise<H>,
): Promise<Awaited<T>> {
  callback(fn, call);
  const context = currentContext();
  const hold = await take();
  let result: Awaited<T>;
  try {
    // The awaiting is inside too, because some query builders start their work only when they are awaited.
    result = await runInContext(context, () => hold.run(async () => await fn(hold)));
  } catch (error) {
    await hold.release().catch(() => {});
    throw error;
  }
  // Without a loss, the work was done under the lock, and reporting a failed release would invite doing it twice.
  await hold.release().catch(() => {});
  if (hold.isLost) throw hold.signal.reason;
  return result;
}
