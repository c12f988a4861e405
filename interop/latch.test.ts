import { scene, staysPending } from './support/stage';

describe('the count-down latch', () => {
  scene('both sides see and lower one count, whichever set it', async (stage, name) => {
    const [node, java] = [(await stage.locks()).getCountDownLatch(name), stage.java().getCountDownLatch(name)];
    for (const [setter, other] of [
      [node, java],
      [java, node],
    ]) {
      expect([await setter.trySetCount(2), await other.trySetCount(5)]).toEqual([true, false]);
      await other.countDown();
      expect([await node.getCount(), await java.getCount()]).toEqual([1, 1]);
      await setter.countDown();
      await other.countDown();
      expect([await node.getCount(), await java.getCount()]).toEqual([0, 0]);
    }
  });

  for (const opening of ['countDown', 'delete']) {
    scene(`Java's ${opening} wakes every Node waiter by message`, async (stage, name) => {
      const [node, java] = [(await stage.locks()).getCountDownLatch(name), stage.java().getCountDownLatch(name)];
      await java.trySetCount(2);
      const { waiting } = await stage.waitForMessage(() => Promise.all([node.wait(), node.wait()]));
      await java.countDown();
      expect(await staysPending(waiting, 50)).toBe(true);
      await java[opening]();
      await waiting;
    });

    scene(`Node's ${opening} wakes every Java waiter by message`, async (stage, name) => {
      const [node, threads] = [(await stage.locks()).getCountDownLatch(name), [stage.java(), stage.java()]];
      await node.trySetCount(2);
      const waits = threads.map((thread) => thread.getCountDownLatch(name).await());
      for (const thread of threads) await thread.untilAsleep();
      await node.countDown();
      expect(await staysPending(Promise.race(waits), 50)).toBe(true);
      await node[opening]();
      await Promise.all(waits);
    });
  }

  scene(
    'a name with a hash tag wakes both sides',
    async (stage) => {
      const name = `jobs:{${stage.name}}`;
      const [node, thread] = [(await stage.locks()).getCountDownLatch(name), stage.java()];
      await node.trySetCount(1);
      const { waiting } = await stage.waitForMessage(() => node.wait(), name);
      const inJava = thread.getCountDownLatch(name).await();
      await thread.untilAsleep();
      await node.countDown();
      await Promise.all([waiting, inJava]);
    },
    { topologies: ['standalone'] },
  );
});
