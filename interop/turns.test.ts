import { inParallel, scene } from './support/stage';
import { takeTurnsAmong } from './support/waits';

describe.each([
  ['a lock', (client, name) => client.getLock(name)],
  ['a write lock', (client, name) => client.getReadWriteLock(name).writeLock()],
])('%s that one side keeps hot', (_, get) => {
  /** Each turn adds to one counter, so that a lost update shows. */
  async function prepare(stage) {
    const [redis, key] = [await stage.redis(), `${stage.name}:counter`];
    await redis.set(key, '0');
    const read = async () => Number(await redis.get(key));
    let added = 0;
    return {
      async nodeTurn() {
        const lock = get(await stage.locks(), stage.name);
        return () => lock.withLock(async () => redis.set(key, String((await read()) + 1))).then(() => added++);
      },
      javaTurn(times) {
        const lock = get(stage.java(), stage.name);
        return () => lock.increment(key, times).then(() => (added += times));
      },
      lostUpdates: async () => added - (await read()),
    };
  }

  for (const tasks of [1, 4]) {
    scene(`Java gets turns among three Node clients of ${tasks} task(s)`, async (stage) => {
      const { nodeTurn, javaTurn, lostUpdates } = await prepare(stage);
      const clients = await inParallel(3, nodeTurn);
      await takeTurnsAmong(
        clients.flatMap((turn) => Array(tasks).fill(turn)),
        javaTurn(1),
      );
      expect(await lostUpdates()).toBe(0);
    });
  }

  scene('Node gets turns among three Java threads', async (stage) => {
    const { nodeTurn, javaTurn, lostUpdates } = await prepare(stage);
    await takeTurnsAmong([javaTurn(10), javaTurn(10), javaTurn(10)], await nodeTurn());
    expect(await lostUpdates()).toBe(0);
  });
});
