// A rolling deploy: an earlier release and this one, on one server.
import { createLockClient } from '@relatch/client';
import { KINDS } from '../test/support/kinds';
import { untilListening } from '../test/support/queue';
import { inParallel, Room, scenesFor, sleep, staysPending } from '../test/support/stage';
import { loadOldRelease } from './support/old-release';
import { takeTurnsAmong, waitForMessage } from './support/waits';

const NAME = 'shared';
// What is stored is the same with every Redis client.
const scene = scenesFor(['ioredis']);

const versionOf = (title, create) => ({
  title,
  async locks(stage) {
    const client = create(await stage.redis());
    stage.onClose(() => client.shutdown({ graceMs: 0 }));
    return client;
  },
});
const [FIRST, SECOND] = ['0.1.0', '0.2.0'].map((title) => versionOf(title, loadOldRelease(title).createLockClient));
const NEW = versionOf('new', createLockClient);

const asleep = (stage, wait) =>
  waitForMessage(stage, wait, async () => (await stage.admin.pubsub('CHANNELS')).length > 0);

async function twentyTimes(turn) {
  for (let count = 0; count < 20; count++) await turn();
}

/** Each kind against what it excludes, and both ways round if that is another kind. */
const PAIRS = Object.entries(KINDS).flatMap(([kind, { get, rival }]) =>
  rival
    ? [
        [`${kind} held, write wanted`, get, rival],
        [`write held, ${kind} wanted`, rival, get],
      ]
    : [[kind, get, get]],
);

describe.each(
  [FIRST, SECOND].flatMap((old) => [
    [old.title, NEW.title, old, NEW],
    [NEW.title, old.title, NEW, old],
  ]),
)('the %s release holds, and the %s one waits', (_holding, _waiting, holding, waiting) => {
  // 0.1.0 does not use the queue, so its waiters race with ours, and neither side is sure of a turn under load.
  const haveOneQueue = holding !== FIRST && waiting !== FIRST;
  const shareTurns = haveOneQueue ? takeTurnsAmong : (hot, guest) => Promise.all([...hot, guest].map(twentyTimes));

  for (const [title, getHeld, getWanted] of PAIRS) {
    scene(`${title}: it is kept out, and then woken by message`, async (stage) => {
      const [held, wanted] = [getHeld(await holding.locks(stage), NAME), getWanted(await waiting.locks(stage), NAME)];
      const hold = await held.lock();
      expect(await wanted.tryLock()).toBeNull();
      const { waiting: entry } = await asleep(stage, () => wanted.lock());
      await hold.release();
      expect(await staysPending(entry, 5000)).toBe(false);
      expect([(await entry).isValid, await held.tryLock()]).toEqual([true, null]);
    });

    // Readers share, so they have a test of their own.
    if (getHeld === KINDS.read.get) continue;

    scene(`${title}: it takes turns with three clients that keep the lock hot`, async (stage) => {
      const [room, tokens] = [new Room(), []];
      const turnOn = (lock) => () =>
        lock.withLock(({ token }) => {
          if (token !== undefined) tokens.push(token);
          return room.visit();
        });
      const hot = await inParallel(3, async () => turnOn(getHeld(await holding.locks(stage), NAME)));
      const guest = turnOn(getWanted(await waiting.locks(stage), NAME));
      await shareTurns([...hot, ...hot], guest);
      expect([room.most, tokens.length > 0]).toEqual([1, title === 'fenced']);
      expect(tokens).toEqual([...new Set(tokens)].toSorted((a, b) => a - b));
    });
  }

  if (haveOneQueue)
    scene('a writer gets turns among readers who always overlap', async (stage) => {
      const readers = await inParallel(2, async () => KINDS.read.get(await holding.locks(stage), NAME));
      const writer = KINDS.write.get(await waiting.locks(stage), NAME);
      let reading = await readers[0].lock();
      let [relays, clashes, isWriting] = [0, 0, false];
      // A reader leaves only when the next is in or was refused, so the writer must hold back new readers.
      const relay = async () => {
        const reader = readers[++relays % 2];
        const next = await reader.tryLock();
        await reading.release();
        reading = next ?? (await reader.lock());
        if (isWriting) clashes++;
      };
      const write = async () => {
        isWriting = true;
        if (reading.isValid) clashes++;
        await sleep(2);
        isWriting = false;
      };
      await takeTurnsAmong([relay], () => writer.withLock(write));
      expect(clashes).toBe(0);
    });

  scene('readers share', async (stage) => {
    await KINDS.read.get(await holding.locks(stage), NAME).lock();
    expect(await KINDS.read.get(await waiting.locks(stage), NAME).tryLock()).not.toBeNull();
  });

  scene("a semaphore counts both sides' permits", async (stage) => {
    const open = async (version) => (await version.locks(stage)).getSemaphore(NAME, { permits: 3 });
    const [first, second] = [await open(holding), await open(waiting)];
    const hold = await first.acquire({ permits: 2 });
    expect(await second.tryAcquire({ permits: 2 })).toBeNull();
    await second.acquire();
    expect([await first.tryAcquire(), await first.availablePermits()]).toEqual([null, 0]);
    const { waiting: entry } = await asleep(stage, () => second.acquire({ permits: 2 }));
    await hold.release();
    expect(await staysPending(entry, 5000)).toBe(false);
    expect([(await entry).isValid, await first.availablePermits()]).toEqual([true, 0]);
  });

  scene('multi-locks that share only some names both get turns', async (stage) => {
    const room = new Room();
    const turnOn = async (version, names) => {
      const lock = (await version.locks(stage)).getMultiLock(names);
      return () => lock.withLock(room.visit);
    };
    await shareTurns([await turnOn(holding, ['a', 'b', 'c'])], await turnOn(waiting, ['d', 'c', 'b']));
    expect(room.most).toBe(1);
  });

  scene('a latch has one count, and its zero wakes by message', async (stage) => {
    const open = async (version) => (await version.locks(stage)).getCountDownLatch(NAME);
    const [setter, waiter] = [await open(holding), await open(waiting)];
    expect([await setter.trySetCount(2), await waiter.trySetCount(5)]).toEqual([true, false]);
    const { waiting: opening } = await asleep(stage, () => waiter.wait());
    await waiter.countDown();
    expect([await setter.getCount(), await staysPending(opening, 50)]).toEqual([1, true]);
    await setter.countDown();
    expect(await staysPending(opening, 5000)).toBe(false);
    await opening;
  });

  scene('the control: in these tests, a lock freed without a message wakes nobody', async (stage) => {
    await (await holding.locks(stage)).getLock(NAME).lock();
    const wanted = (await waiting.locks(stage)).getLock(NAME);
    const { waiting: entry } = await asleep(stage, () => wanted.lock());
    await stage.admin.del(NAME);
    expect(await staysPending(entry, 1500)).toBe(true);
  });
});

describe('waiters of 0.2.0 and of the new release in one queue', () => {
  for (const kind of ['plain', 'fenced', 'fair', 'simple', 'write', 'semaphore']) {
    scene(`${kind}: each releases to the other, in the order of their arrival`, async (stage) => {
      const [room, order, waits] = [new Room(), [], []];
      const hold = await KINDS[kind].get(await NEW.locks(stage), NAME).lock();
      for (const [index, version] of [SECOND, NEW, NEW, SECOND, SECOND, NEW].entries()) {
        waits.push(KINDS[kind].get(await version.locks(stage), NAME).withLock(() => (order.push(index), room.visit())));
        await untilListening(stage, index + 1, NAME);
      }
      await hold.release();
      await Promise.all(waits);
      expect([order, room.most]).toEqual([[0, 1, 2, 3, 4, 5], 1]);
    });
  }
});
