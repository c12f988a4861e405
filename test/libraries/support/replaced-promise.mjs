import { inHold, sleep, takingLock } from './judge.mjs';

/** What must work as usual once a library has replaced the global Promise. */
export function underReplacedPromise(group) {
  return [
    ...takingLock(group, {
      "the README's snippet": async (a) => {
        const lock = a.lock();
        await lock.lock();
        try {
          await a.work();
          await a.nested();
        } finally {
          await lock.unlock();
        }
      },
      withLock: (a) =>
        a.lock().withLock(async () => {
          await a.work();
          await a.nested();
        }),
      'a helper that locks': async (a) => {
        const acquire = async () => void (await a.lock().lock());
        await acquire();
        await a.work();
        await a.nested();
        await a.lock().unlock();
      },
    }),
    ...inHold(group, {
      'after awaiting one of its promises': async (a) => {
        await new Promise((resolve) => setTimeout(resolve, 1));
        await a.nested();
      },
      'its Promise.all': async (a) => {
        await sleep(1);
        await Promise.all([a.nested(), a.later()]);
      },
      'a call left behind': async (a) => {
        void a.nested();
        await a.work();
      },
    }),
  ];
}
