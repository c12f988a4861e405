import { aborted, failsWith, inParallel, LONG_LEASE_MS, scene, SHORT_WATCHDOG, staysPending } from './support/stage';

describe('one lock', () => {
  scene('Java and Node contend for it and lose no update', async (stage, name) => {
    const [workers, turns, counter] = [4, 50, `${name}:counter`];
    const redis = await stage.redis();
    const lock = stage.adopt(redis).getLock(name);
    const threads = Array.from({ length: workers }, () => stage.java());
    await redis.set(counter, '0');

    // Held until all are waiting, so that neither side finishes before the other starts.
    const gate = (await stage.locks()).getLock(name);
    await gate.lock({ leaseMs: LONG_LEASE_MS });
    const inJava = threads.map((thread) => thread.getLock(name).increment(counter, turns));
    const inNode = inParallel(workers, async () => {
      for (let turn = 0; turn < turns; turn++) {
        await lock.withLock(async () => redis.set(counter, String(Number(await redis.get(counter)) + 1)));
      }
    });
    for (const thread of threads) await thread.untilAsleep();
    await gate.unlock();

    await Promise.all([...inJava, inNode]);
    expect(Number(await redis.get(counter))).toBe(2 * workers * turns);
    expect(await lock.isLocked()).toBe(false);
  });

  scene('Node stays out until Java has left every re-entry', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getLock(name), stage.java().getLock(name)];
    await java.lock();
    await java.lock();
    await failsWith(node.unlock(), 'LOCK_NOT_HELD');
    await java.unlock();
    expect([await node.tryLock(), await node.isLocked()]).toEqual([null, true]);
    await java.unlock();
    expect(await node.tryLock()).not.toBeNull();
  });

  scene('Java stays out until Node has left every re-entry', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getLock(name), stage.java().getLock(name)];
    await node.lock();
    await node.lock();
    await expect(java.unlock()).rejects.toThrow('IllegalMonitorStateException');
    await node.unlock();
    expect([await java.tryLock(), await java.isLocked()]).toEqual([false, true]);
    await node.unlock();
    expect(await java.tryLock()).toBe(true);
  });

  scene("each side's renewal keeps the other waiting past the first lease", async (stage, name) => {
    const [locks, redisson] = [await stage.locks(SHORT_WATCHDOG), await stage.redisson(SHORT_WATCHDOG)];
    const [javaHolds, nodeHolds] = [`${name}:java`, `${name}:node`];
    const javaHolder = redisson.newThread().getLock(javaHolds);
    await javaHolder.lock();
    const hold = await locks.getLock(nodeHolds).lock();

    const waits = [locks.getLock(javaHolds).lock(), redisson.newThread().getLock(nodeHolds).lock()];
    expect(await staysPending(Promise.race(waits), SHORT_WATCHDOG.watchdogTimeoutMs + 300)).toBe(true);
    await Promise.all([javaHolder.unlock(), hold.release(), ...waits]);
  });

  scene('Node takes over when a Java holder stops renewing', async (stage, name) => {
    const redisson = await stage.redisson({ watchdogTimeoutMs: 300 });
    await redisson.newThread().getLock(name).lock();
    await redisson.shutdown();
    expect((await (await stage.locks()).getLock(name).lock()).isValid).toBe(true);
  });

  scene("Java takes over when a Node holder's lease ends", async (stage, name) => {
    const locks = await stage.locks();
    const hold = await locks.getLock(name).lock({ leaseMs: 300 });
    const java = stage.java().getLock(name);
    await java.lock();
    expect([hold.isValid, await java.getHoldCount()]).toEqual([false, 1]);
  });

  scene("each side can force the other's lock", async (stage, name) => {
    const [node, java] = [(await stage.locks(SHORT_WATCHDOG)).getLock(name), stage.java().getLock(name)];
    await java.lock();
    expect([await node.forceUnlock(), await java.getHoldCount()]).toEqual([true, 0]);
    const hold = await node.lock();
    expect(await java.forceUnlock()).toBe(true);
    expect(await aborted(hold.signal)).toMatchObject({ code: 'LOCK_LOST' });
  });

  scene('a multi-lock and a non-reentrant lock exclude Java, and Java excludes them', async (stage, name) => {
    const [locks, java] = [await stage.locks(), stage.java().getLock(name)];
    for (const node of [locks.getMultiLock([name, `${name}:other`]), locks.getNonReentrantLock(name)]) {
      await node.withLock(async () => expect(await java.tryLock()).toBe(false));
      await java.lock();
      expect(await node.tryLock()).toBeNull();
      await java.unlock();
    }
  });
});

describe.each([
  ['a plain name', (name) => name],
  ['a name with a hash tag', (name) => `orders:{${name}}:é`],
])('waking by message, with %s', (_, spell) => {
  scene("Java's unlock wakes Node", async (stage) => {
    const name = spell(stage.name);
    const [node, java] = [(await stage.locks()).getLock(name), stage.java().getLock(name)];
    await java.lock();
    const { waiting } = await stage.waitForMessage(() => node.lock(), name);
    await java.unlock();
    expect((await waiting).isValid).toBe(true);
  });

  scene("Node's unlock wakes Java", async (stage) => {
    const name = spell(stage.name);
    const [node, thread] = [(await stage.locks()).getLock(name), stage.java()];
    await node.lock({ leaseMs: LONG_LEASE_MS });
    const waiting = thread.getLock(name).lock();
    await thread.untilAsleep();
    await node.unlock();
    await waiting;
    expect(await thread.getLock(name).getHoldCount()).toBe(1);
  });
});

describe('waking by message', () => {
  scene("Java is woken at the end of a streak of silent hand-offs among Node's tasks", async (stage, name) => {
    const [locks, thread] = [await stage.locks(), stage.java()];
    const node = locks.getLock(name);
    const hold = await node.lock({ leaseMs: LONG_LEASE_MS });
    const inJava = thread.getLock(name).lock();
    await thread.untilAsleep();
    const inNode = locks.detach(() => inParallel(20, () => node.withLock(() => {}, { leaseMs: LONG_LEASE_MS })));
    await hold.release();
    await inJava;
    await thread.getLock(name).unlock();
    await inNode;
  });

  scene(
    'the control: in these tests, a lock that is freed without a message wakes neither side',
    async (stage, name) => {
      const [node, thread] = [(await stage.locks()).getLock(name), stage.java()];
      await stage.java().getLock(name).lock(LONG_LEASE_MS);
      const { waiting } = await stage.waitForMessage(() => node.lock());
      const waits = Promise.race([waiting, thread.getLock(name).lock()]);
      await thread.untilAsleep();
      await stage.target.admin.del(name);
      expect(await staysPending(waits, 1500)).toBe(true);
    },
    { topologies: ['standalone'], clients: ['ioredis'] },
  );
});

describe('fencing tokens', () => {
  scene('rise across both sides, under contention', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getFencedLock(name), stage.java().getFencedLock(name)];
    const tokens = [];
    const turnInJava = async () => {
      tokens.push(await java.lockAndGetToken());
      await java.unlock();
    };
    const turnInNode = () => node.withLock(({ token }) => tokens.push(token));
    for (const turn of [turnInJava, turnInNode, turnInJava, turnInJava, turnInNode]) await turn();
    await Promise.all(
      [turnInJava, turnInNode].map(async (turn) => {
        for (let count = 0; count < 20; count++) await turn();
      }),
    );
    expect(tokens).toHaveLength(45);
    expect(tokens).toEqual([...new Set(tokens)].toSorted((a, b) => a - b));
  });

  scene("Java reads Node's token exactly, and continues from it", async (stage, name) => {
    const [node, java] = [(await stage.locks()).getFencedLock(name), stage.java().getFencedLock(name)];
    const token = await node.withLock((hold) => hold.token);
    expect([await java.getToken(), await java.lockAndGetToken()]).toEqual([token, token + 1]);
  });
});
