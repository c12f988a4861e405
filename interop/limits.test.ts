// What cannot be shared with Java, or needs care. The docs state each of these, and these tests keep them true.
import { eventually, failsWith, LONG_LEASE_MS, scene, SHORT_WATCHDOG, staysPending } from './support/stage';

/** These follow from the scripts, whatever the client and the deployment. */
const limit = (title, body, topology = 'standalone') =>
  scene(title, body, { topologies: [topology], clients: ['ioredis'] });

describe("Redisson's fair lock", () => {
  limit('excludes ours, but its unlock sends Node no message', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getFairLock(name), stage.java().getFairLock(name)];
    await java.lock();
    const { waiting } = await stage.waitForMessage(() => node.lock());
    await java.unlock();
    expect(await staysPending(waiting, 300)).toBe(true);
  });

  limit("is not woken by Node's unlock, and Node does not see its queue", async (stage, name) => {
    const [node, thread] = [(await stage.locks()).getFairLock(name), stage.java()];
    await node.lock({ leaseMs: LONG_LEASE_MS });
    const waiting = thread.getFairLock(name).lock();
    await thread.untilAsleep();
    await node.unlock();
    expect(await staysPending(waiting, 300)).toBe(true);
    expect(await node.tryLock()).not.toBeNull();
  });

  limit("does not see Node's queue", async (stage, name) => {
    const [holder, node] = [(await stage.locks()).getFairLock(name), (await stage.locks()).getFairLock(name)];
    await holder.lock();
    await stage.waitForMessage(() => node.lock());
    await stage.target.admin.del(name);
    expect(await stage.java().getFairLock(name).tryLock()).toBe(true);
  });
});

describe("Redisson's spin lock", () => {
  limit('excludes ours both ways, and Node finds it free by polling', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getLock(name), stage.java().getSpinLock(name)];
    await java.lock(LONG_LEASE_MS);
    const waiting = node.lock();
    expect(await staysPending(waiting)).toBe(true);
    await java.unlock();
    await waiting;
    expect(await java.tryLock()).toBe(false);
  });
});

describe("Redisson's read-write lock", () => {
  limit('cuts a longer Node read lease when it renews, so a Java crash lets a writer in', async (stage, name) => {
    const node = (await stage.locks()).getReadWriteLock(name).readLock();
    const hold = await node.lock({ leaseMs: LONG_LEASE_MS });
    const redisson = await stage.redisson(SHORT_WATCHDOG);
    await redisson.newThread().getReadWriteLock(name).readLock().lock();
    await eventually(async () => (await node.remainTimeToLive()) <= SHORT_WATCHDOG.watchdogTimeoutMs);
    await redisson.shutdown();
    await stage.java().getReadWriteLock(name).writeLock().lock();
    expect(hold.isValid).toBe(true);
  });

  limit('lets its readers pass a waiting Node writer', async (stage, name) => {
    const node = (await stage.locks()).getReadWriteLock(name).writeLock();
    await stage.java().getReadWriteLock(name).readLock().lock();
    await stage.waitForMessage(() => node.lock());
    expect(await stage.java().getReadWriteLock(name).readLock().tryLock()).toBe(true);
  });

  limit('does not hold back Node readers while its writer waits', async (stage, name) => {
    const writer = stage.java();
    await stage.java().getReadWriteLock(name).readLock().lock(LONG_LEASE_MS);
    void writer
      .getReadWriteLock(name)
      .writeLock()
      .lock()
      .catch(() => {});
    await writer.untilAsleep();
    expect(await (await stage.locks()).getReadWriteLock(name).readLock().tryLock()).not.toBeNull();
  });

  limit('sends no message when it downgrades', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getReadWriteLock(name), stage.java().getReadWriteLock(name)];
    await java.writeLock().lock();
    await java.readLock().lock();
    const { waiting } = await stage.waitForMessage(() => node.readLock().lock());
    await java.writeLock().unlock();
    expect(await staysPending(waiting, 300)).toBe(true);
  });

  limit('is granted on a name that a plain lock holds', async (stage, name) => {
    await (await stage.locks()).getLock(name).lock();
    expect(await stage.java().getReadWriteLock(name).writeLock().tryLock()).toBe(true);
  });
});

describe("Redisson's fenced lock", () => {
  limit('starts again at 1 once the counter has expired', async (stage, name) => {
    const node = (await stage.locks()).getFencedLock(name, { tokenTtlMs: 50 });
    await node.withLock(() => {});
    await eventually(async () => (await stage.target.admin.exists(`redisson_lock_token:{${name}}`)) === 0);
    expect(await stage.java().getFencedLock(name).lockAndGetToken()).toBe(1);
  });

  limit('takes a new token at each re-entry', async (stage, name) => {
    const java = stage.java().getFencedLock(name);
    expect([await java.lockAndGetToken(), await java.lockAndGetToken()]).toEqual([1, 2]);
  });
});

describe("Redisson's latch", () => {
  limit('keeps waiting after a latch has expired', async (stage, name) => {
    const [node, thread] = [(await stage.locks()).getCountDownLatch(name), stage.java()];
    await node.trySetCount(1, { ttlMs: LONG_LEASE_MS });
    const waiting = thread.getCountDownLatch(name).await();
    await thread.untilAsleep();
    await stage.target.admin.pexpire(name, 1);
    await node.wait();
    expect(await staysPending(waiting, 300)).toBe(true);
  });

  limit(
    'cannot have a hash tag in its name on a cluster',
    async (stage, name) => {
      await expect(stage.java().getCountDownLatch(`jobs:{${name}}`).trySetCount(1)).rejects.toThrow('CROSSSLOT');
    },
    'cluster',
  );
});

describe('kinds whose layouts differ', () => {
  limit("Redisson's semaphore is a conflict for ours", async (stage, name) => {
    await stage.java().getSemaphore(name).trySetPermits(3);
    await failsWith((await stage.locks()).getSemaphore(name, { permits: 3 }).tryAcquire(), 'KEY_CONFLICT');
  });

  limit("a simple lock and Redisson's lock refuse each other with an error", async (stage, name) => {
    const [node, java] = [(await stage.locks()).getSimpleLock(name), stage.java().getLock(name)];
    await node.withLock(() => expect(java.tryLock()).rejects.toThrow('WRONGTYPE'));
    await java.lock();
    await failsWith(node.tryLock(), 'KEY_CONFLICT');
  });
});
