/**
 * Source for a program in which a call that wrongly gets in loses an update. `add` locks for itself, `work` relies on
 * the caller's hold, and `total` resolves once every `add` has ended.
 */
export const COUNTER = `
  function counterUnder(lock) {
    const adds = [];
    let count = 0;
    const update = async (ms) => { const before = count; await sleep(ms); count = before + 1; };
    const add = () => adds[adds.push(lock.withLock(() => update(10), { waitMs: 10_000 })) - 1];
    const total = async () => (await Promise.all(adds), count);
    return { add, work: () => update(80), total };
  }`;
