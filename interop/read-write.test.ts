import { eventually, LONG_LEASE_MS, scene } from './support/stage';

const sidesOf = (lock) => ({ read: lock.readLock(), write: lock.writeLock() });
const inNode = async (stage) => sidesOf((await stage.locks()).getReadWriteLock(stage.name));
const inJava = (stage, thread = stage.java()) => ({
  ...sidesOf(thread.getReadWriteLock(stage.name)),
  untilAsleep: () => thread.untilAsleep(),
});

/** Whether the lock has more than half of a long lease left. */
const lastsLong = async (lock) => (await lock.remainTimeToLive()) > LONG_LEASE_MS / 2;

describe('who may enter', () => {
  scene('readers share, and keep out the writers of both sides until the last has left', async (stage) => {
    const [node, java] = [await inNode(stage), inJava(stage)];
    const [nodeRival, javaRival] = [await inNode(stage), inJava(stage)];
    const writersGet = async () => [await nodeRival.write.tryLock(), await javaRival.write.tryLock()];
    for (const [first, last] of [
      [node, java],
      [java, node],
    ]) {
      await first.read.lock();
      expect(await writersGet()).toEqual([null, false]);
      expect(await last.read.tryLock()).toBeTruthy();
      await first.read.unlock();
      expect(await writersGet()).toEqual([null, false]);
      await last.read.unlock();
      expect(await nodeRival.read.inspect()).toBeNull();
    }
  });

  for (const [writerSide, writerIn, otherIn] of [
    ['Java', inJava, inNode],
    ['Node', inNode, inJava],
  ]) {
    scene(`a ${writerSide} writer keeps out the other side until it has left every re-entry`, async (stage) => {
      const [writer, other] = [await writerIn(stage), await otherIn(stage)];
      await writer.write.lock();
      await writer.write.lock();
      await writer.write.unlock();
      expect(await other.read.tryLock()).toBeFalsy();
      expect(await other.write.tryLock()).toBeFalsy();
      expect([await other.write.isLocked(), await other.read.isLocked()]).toEqual([true, false]);
      await writer.write.unlock();
      expect(await other.write.tryLock()).toBeTruthy();
    });

    scene(`a ${writerSide} writer that downgrades lets in the other side's readers only`, async (stage) => {
      const [writer, other] = [await writerIn(stage), await otherIn(stage)];
      await writer.write.lock();
      await writer.read.lock();
      expect(await other.read.tryLock()).toBeFalsy();
      await writer.write.unlock();
      expect(await other.read.tryLock()).toBeTruthy();
      await other.read.unlock();
      expect(await other.write.tryLock()).toBeFalsy();
      await writer.read.unlock();
      expect(await other.write.tryLock()).toBeTruthy();
    });
  }
});

describe("each reader's own lease", () => {
  scene("a Java reader that comes and goes does not cut a Node reader's", async (stage) => {
    const [node, java] = [await inNode(stage), inJava(stage)];
    await node.read.lock({ leaseMs: LONG_LEASE_MS });
    await node.read.lock({ leaseMs: 20_000 });
    await java.read.lock(20_000);
    expect(await lastsLong(node.read)).toBe(true);
    await java.read.unlock();
    expect(await lastsLong(node.read)).toBe(true);
    await node.read.unlock();
    await node.read.unlock();
  });

  scene("a Node reader that comes and goes does not cut a Java reader's", async (stage) => {
    const [node, java] = [await inNode(stage), inJava(stage)];
    await java.read.lock(LONG_LEASE_MS);
    await node.read.lock({ leaseMs: 20_000 });
    expect(await lastsLong(node.read)).toBe(true);
    await node.read.unlock();
    expect(await lastsLong(node.read)).toBe(true);
    await java.read.unlock();
  });

  scene("a Node reader's renewal does not cut a Java reader's", async (stage, name) => {
    await inJava(stage).read.lock(LONG_LEASE_MS);
    const node = (await stage.locks({ watchdogTimeoutMs: 3000 })).getReadWriteLock(name).readLock();
    await node.lock();
    const [admin, { holders }] = [await stage.adminOf(name), await node.inspect()];
    const expiry = () => admin.pexpiretime(`{${name}}:${holders.find(({ pid }) => pid).id}:rwlock_timeout:1`);
    const first = await expiry();
    await eventually(async () => (await expiry()) > first);
    expect(await lastsLong(node)).toBe(true);
  });

  scene("a lapsed Node reader does not outlast a Java reader's unlock", async (stage, name) => {
    const [node, java] = [await inNode(stage), inJava(stage)];
    await java.read.lock(LONG_LEASE_MS);
    await node.read.lock({ leaseMs: 200 });
    const admin = await stage.adminOf(name);
    await eventually(async () => (await admin.keys(`{${name}}:*:rwlock_timeout:1`)).length === 1);
    await java.read.unlock();
    expect(await java.write.tryLock()).toBe(true);
  });
});

describe('waking by message', () => {
  for (const [held, wanted] of [
    ['write', 'read'],
    ['write', 'write'],
    ['read', 'write'],
  ]) {
    scene(`Java's ${held} unlock wakes Node's wait to ${wanted}`, async (stage) => {
      const [node, java] = [await inNode(stage), inJava(stage)];
      await java[held].lock();
      const { waiting } = await stage.waitForMessage(() => node[wanted].lock());
      await java[held].unlock();
      expect((await waiting).isValid).toBe(true);
    });

    scene(`Node's ${held} unlock wakes Java's wait to ${wanted}`, async (stage) => {
      const [node, java] = [await inNode(stage), inJava(stage)];
      await node[held].lock({ leaseMs: LONG_LEASE_MS });
      const waiting = java[wanted].lock();
      await java.untilAsleep();
      await node[held].unlock();
      await waiting;
      expect(await java[wanted].getHoldCount()).toBe(1);
    });
  }

  scene("Node's downgrade wakes every Java reader", async (stage) => {
    const [node, readers] = [await inNode(stage), [inJava(stage), inJava(stage), inJava(stage)]];
    await node.write.lock({ leaseMs: LONG_LEASE_MS });
    await node.read.lock({ leaseMs: LONG_LEASE_MS });
    const waits = readers.map(({ read }) => read.lock());
    for (const reader of readers) await reader.untilAsleep();
    await node.write.unlock();
    await Promise.all(waits);
    expect((await node.read.inspect()).holders).toHaveLength(4);
  });

  scene(
    "Node's write unlock reaches a Java waiter that has been refused but is not yet parked",
    async (stage, name) => {
      const { admin } = stage.target;
      const [node, link] = [await inNode(stage), await stage.link()];
      const java = inJava(stage, (await stage.redisson({ via: link })).newThread());
      await node.write.lock({ leaseMs: LONG_LEASE_MS });
      const waiting = java.write.lock();
      await java.untilAsleep();

      // Java is made to ask again, and the refusal is held up so that the unlock's message overtakes it.
      link.replyDelayMs = 300;
      await admin.config('RESETSTAT');
      await admin.publish(`redisson_rwlock:{${name}}`, '0');
      await eventually(async () => (await admin.info('commandstats')).includes('cmdstat_eval'));
      link.replyDelayMs = 0;
      await node.write.unlock();
      await eventually(() => node.write.isLocked());
      await waiting;
    },
    { topologies: ['standalone'] },
  );

  scene("Java's waiters are not upset by the messages that call Node's queue", async (stage) => {
    const [holder, queued, java] = [await inNode(stage), await inNode(stage), inJava(stage)];
    await holder.write.lock({ leaseMs: LONG_LEASE_MS });
    const waits = Promise.all([queued.write.withLock(() => {}), java.write.lock().then(() => java.write.unlock())]);
    await java.untilAsleep();
    await eventually(async () => (await holder.write.inspect()).queued === 1);
    await holder.write.unlock();
    await waits;
  });
});
