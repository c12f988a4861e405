// What every kind of lock does, on every kind of deployment.
import RedisMock from 'ioredis-mock';
import { nest, ONE_VICTIM, sleep, sortedCodes, visit } from '../deadlocks/support';
import { startCluster } from './deployments';
import { KINDS } from './kinds';
import { startKvrocks, startServer } from './server';
import { aborted, eventually, failsWith, inParallel, Room, Stage, staysPending } from './stage';

const DEPLOYMENTS = {
  cluster: startCluster,
  'one server': startServer,
  quorum: async (stage) => ({ nodes: await inParallel(3, () => startServer(stage)) }),
  Kvrocks: startKvrocks,
  'strict Kvrocks': (stage) => startKvrocks(stage, ['lua-strict-key-accessing yes']),
};

/** `deployment` is one of {@link DEPLOYMENTS} or, for the mock, 'embedded'. `defaults` are client options. */
export function describeContract(client, deployment, defaults = {}) {
  describe(`${client}, ${deployment}`, () => defineContract(client, deployment, defaults));
}

function defineContract(client, deployment, defaults) {
  const stage = new Stage(client);
  let admins;

  beforeAll(async () => {
    if (deployment !== 'embedded') stage.target = await DEPLOYMENTS[deployment](stage);
    admins = deployment === 'embedded' ? [new RedisMock()] : (stage.target.nodes ?? [stage.target]).map((n) => n.admin);
    // Every instance of the mock listens there, and this suite makes many.
    if (deployment === 'embedded') admins[0].context.modifiedKeyEvents.setMaxListeners(0);
  });
  afterAll(() => stage.close());

  const locks = async (options?) => {
    if (deployment === 'embedded') return stage.adopt(new RedisMock(), options);
    if (deployment !== 'quorum') return stage.locks({ ...defaults, ...options });
    return stage.adopt(await Promise.all(stage.target.nodes.map((node) => stage.redis(node))), options);
  };
  const keysOf = async (name) => (await Promise.all(admins.map((admin) => admin.keys(`*${name}*`)))).flat();
  // Bun's client may resend unseen, so its receipts are left to expire.
  const mayStay = client === 'Bun' ? /redisson_lock_token|relatch_receipt/ : /redisson_lock_token/;
  const leftovers = async (name) => (await keysOf(name)).filter((key) => !mayStay.test(key));
  const deleteFromOutside = (name) => Promise.allSettled(admins.map((admin) => admin.del(name)));

  for (const [kind, details] of Object.entries(KINDS)) {
    if (kind !== 'semaphore' || deployment !== 'quorum') contractOf(kind, details);
  }

  function contractOf(kind, { get, rival = get, isReentrant }) {
    let names = 0;
    /** `body` gets a fresh name, and nothing but a fencing counter may be left of it. */
    const promises = (title, body) =>
      test.concurrent(`${kind}: ${title}`, async () => {
        const name = `<${kind} ${++names}>`;
        await body(name);
        await eventually(async () => (expect(await leftovers(name)).toEqual([]), true));
      });

    promises('excludes across clients and tasks', async (name) => {
      const clients = [await locks(), await locks()];
      const room = new Room();
      await inParallel(8, (index) => rival(clients[index % 2], name).withLock(room.visit));
      expect(room.most).toBe(1);
    });

    promises('is busy for a rival until it is released, and wakes it then', async (name) => {
      const hold = await get(await locks(), name).lock();
      const lock = rival(await locks(), name);
      expect(await lock.tryLock()).toBeNull();
      await failsWith(lock.lock({ waitMs: 30 }), 'LOCK_TIMEOUT');
      await expect(lock.lock({ signal: AbortSignal.timeout(30) })).rejects.toMatchObject({ name: 'TimeoutError' });
      const waiting = lock.withLock(() => hold.isValid);
      expect(await staysPending(waiting)).toBe(true);
      await hold.release();
      expect([await waiting, hold.signal.aborted]).toEqual([false, false]);
    });

    promises('is renewed past its lease', async (name) => {
      const hold = await get(await locks({ watchdogTimeoutMs: 2400 }), name).lock();
      await sleep(2600);
      expect([hold.isValid, await rival(await locks(), name).tryLock()]).toEqual([true, null]);
      await hold.release();
    });

    promises('tells a holder whose fixed lease ends before a rival gets in', async (name) => {
      const lock = rival(await locks(), name);
      const stale = await get(await locks(), name).lock({ leaseMs: 1000 });
      await lock.withLock(async (hold) => {
        expect(stale.signal.reason.code).toBe('LOCK_LOST');
        await failsWith(stale.release(), 'LOCK_LOST');
        expect(hold.isValid).toBe(true);
      });
    });

    promises('notices that its key was deleted, and does not recreate it', async (name) => {
      const work = get(await locks({ watchdogTimeoutMs: 1500 }), name).withLock(async ({ signal }) => {
        // A quorum's last grant may still be on its way.
        if (deployment === 'quorum') await Promise.all(admins.map((admin) => eventually(() => admin.exists(name))));
        await deleteFromOutside(name);
        await aborted(signal);
        expect(await keysOf(name)).not.toContain(name);
      });
      await failsWith(work, 'LOCK_LOST');
    });

    promises('can be freed by force', async (name) => {
      const hold = await get(await locks(), name).lock();
      const lock = get(await locks(), name);
      expect([await lock.isLocked(), await lock.forceUnlock()]).toEqual([true, true]);
      expect([await lock.isLocked(), await lock.forceUnlock()]).toEqual([false, false]);
      await failsWith(hold.release(), 'LOCK_LOST');
    });

    promises('shows its label, and lasts as long as it is extended', async (name) => {
      const label = 'import {7}: 50% / é';
      const lock = rival(await locks(), name);
      const hold = await get(await locks(), name).lock({ leaseMs: 1500, label });
      await hold.extend(60_000);
      await sleep(1600);
      expect([await lock.inspect()].flat()[0].holders).toMatchObject([{ label, pid: process.pid }]);
      expect([hold.isValid, await lock.tryLock()]).toEqual([true, null]);
      await hold.release();
      await failsWith(hold.extend(1000), 'LOCK_LOST');
    });

    promises('stays taken for minHoldMs after its release, and no longer', async (name) => {
      const [lock, other, since] = [get(await locks(), name), rival(await locks(), name), performance.now()];
      await lock.withLock(() => {}, { minHoldMs: 1000 });
      expect(await other.withLock(() => performance.now() - since, { waitMs: 15_000 })).toBeGreaterThan(990);
    });

    if (kind !== 'multi') {
      promises('is transferred once, with no gap, and then renewed', async (name) => {
        const [sender, receiver, other] = [await locks(), await locks({ watchdogTimeoutMs: 2400 }), await locks()];
        const sent = await get(sender, name).lock();
        const ticket = await sent.transfer({ leaseMs: 60_000 });
        await sent.release();
        expect([sent.isValid, sent.signal.aborted, await rival(other, name).tryLock()]).toEqual([false, false, null]);
        const adopted = await receiver.adopt(ticket);
        await failsWith(other.adopt(ticket), 'LOCK_LOST');
        await sleep(2600);
        expect([adopted.isValid, await rival(other, name).tryLock()]).toEqual([true, null]);
        await adopted.release();
      });
    }

    // With no promise hooks, permits are part of no cycle.
    if (kind !== 'semaphore' || client !== 'Bun') {
      promises('ends a deadlock by failing one waiter', async (name) => {
        const [one, other, second] = [await locks(), await locks(), `second ${name}`];
        const tasks = nest(
          [get(one, name), visit(rival(one, second))],
          [get(other, second), visit(rival(other, name))],
        );
        expect(await sortedCodes(tasks)).toEqual(ONE_VICTIM);
      });
    }

    if (!isReentrant) return;
    promises('re-enters inside withLock', async (name) => {
      const owner = await locks();
      const nested = () => get(owner, name).withLock(() => get(owner, name).getHoldCount());
      expect(await get(owner, name).withLock(nested)).toBe(2);
    });

    // With no promise hooks, a bare lock() has no owner.
    if (client === 'Bun') return;
    promises('re-enters through another object, and counts', async (name) => {
      const owner = await locks();
      const lock = get(owner, name);
      expect([await lock.getHoldCount(), await lock.remainTimeToLive()]).toEqual([0, -2]);
      await lock.lock();
      expect(await get(owner, name).withLock(() => lock.getHoldCount())).toBe(2);
      expect([await lock.getHoldCount(), await lock.isHeldByCurrentTask()]).toEqual([1, true]);
      expect(await lock.remainTimeToLive()).toBeGreaterThan(15_000);
      await lock.unlock();
      await failsWith(lock.unlock(), 'LOCK_NOT_HELD');
    });
  }
}
