import { LONG_LEASE_MS, scene } from './support/stage';

const JAVA_HOLDER = expect.stringMatching(/^[\da-f-]{36}:\d+(:write)?$/);

describe("looking at Java's locks", () => {
  scene('inspect shows the holder, its count and the waiting client', async (stage, name) => {
    const [holder, waiter] = [stage.java().getLock(name), stage.java()];
    await holder.lock(LONG_LEASE_MS);
    await holder.lock(LONG_LEASE_MS);
    const waiting = waiter.getLock(name).lock();
    await waiter.untilAsleep();

    const info = await (await stage.locks()).getLock(name).inspect();
    expect(info).toMatchObject({ name, kind: 'lock', holdCount: 2, queued: 0, waitingClients: 1 });
    expect(info.holders).toEqual([{ id: JAVA_HOLDER, count: 2 }]);
    expect(info.ttlMs).toBeGreaterThan(LONG_LEASE_MS / 2);
    await holder.forceUnlock();
    await waiting;
  });

  scene('inspect shows the readers of both sides', async (stage, name) => {
    const node = (await stage.locks()).getReadWriteLock(name).readLock();
    await stage.java().getReadWriteLock(name).readLock().lock();
    await node.lock();
    const { kind, holders } = await node.inspect();
    expect([kind, holders.length]).toEqual(['read', 2]);
    expect(holders).toContainEqual({ id: JAVA_HOLDER, count: 1 });
    expect(holders).toContainEqual(expect.objectContaining({ pid: process.pid }));
  });

  scene("listLocks finds every kind, and none of Redisson's other keys", async (stage, name) => {
    const java = stage.java();
    await java.getLock(`${name}:plain`).lock();
    await java.getFairLock(`${name}:fair`).lock();
    await java.getFencedLock(`${name}:fenced`).lock();
    await java.getReadWriteLock(`${name}:read`).readLock().lock();
    await java.getReadWriteLock(`${name}:write`).writeLock().lock();
    await java.getCountDownLatch(`${name}:latch`).trySetCount(1);

    const kinds = {};
    for await (const info of (await stage.locks()).listLocks(`*${name}:*`)) kinds[info.name] = info.kind;
    expect(kinds).toEqual({
      [`${name}:plain`]: 'lock',
      [`${name}:fair`]: 'lock',
      [`${name}:fenced`]: 'lock',
      [`${name}:read`]: 'read',
      [`${name}:write`]: 'write',
    });
  });
});
