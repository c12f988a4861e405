// Random trees of tasks that nest, fork, abort and time out.
import { seededRandom } from './support/scope';
import { bareScene, inParallel, sleep } from './support/stage';

const NAMES = ['a', 'b'];

/** Drawn in full before anything runs, so that a seed gives the same tree whatever the timing. */
function growTree(random, depth, lowestName = 0) {
  const below = (limit) => Math.floor(random() * limit);
  // Nesting names in one order only, as any program must, rules out deadlock.
  const name = lowestName + below(NAMES.length - lowestName);
  return {
    name: NAMES[name],
    style: ['bare', 'bare', 'callback', 'handle'][below(4)],
    limit: ['none', 'none', 'none', 'try', 'timeout', 'abort'][below(6)],
    limitMs: below(8),
    isOnSharedObject: random() < 0.5,
    startMs: below(3),
    stayMs: below(3),
    children: ['in turn', 'at once', 'left running'][below(3)],
    subtrees: depth === 0 ? [] : Array.from({ length: below(4) }, () => growTree(random, depth - 1, name)),
  };
}

function optionsOf({ limit, limitMs }) {
  if (limit === 'abort') return { signal: AbortSignal.timeout(limitMs) };
  return { waitMs: { none: Infinity, try: 0, timeout: limitMs }[limit] };
}

async function runForest(stage, getter, seed) {
  const random = seededRandom(seed);
  const clients = [await stage.locks(), await stage.locks()];
  const shared = clients.map((client) => Object.fromEntries(NAMES.map((name) => [name, client[getter](name)])));
  const inside = new Set();
  const [overlaps, strays] = [[], []];
  const tally = { entered: 0, nested: 0, refused: 0 };

  async function run(node, side, ancestors) {
    if (node.startMs > 0) await sleep(node.startMs);
    const lock = node.isOnSharedObject ? shared[side][node.name] : clients[side][getter](node.name);
    const body = async () => {
      const others = [...inside].filter(({ name }) => name === node.name);
      overlaps.push(...others.filter((other) => !ancestors.includes(other)));
      tally.entered++;
      tally.nested += others.length > 0 ? 1 : 0;
      inside.add(node);
      const start = (child) => run(child, side, [...ancestors, node]);
      if (node.children === 'in turn') for (const child of node.subtrees) await start(child);
      else if (node.children === 'at once') await Promise.all(node.subtrees.map(start));
      else strays.push(...node.subtrees.map(start));
      await sleep(node.stayMs);
      inside.delete(node);
    };
    try {
      if (node.style === 'callback') return await lock.withLock(body, optionsOf(node));
      const hold = await lock.lock(optionsOf(node));
      await body();
      await (node.style === 'bare' ? lock.unlock() : hold.release());
    } catch (error) {
      if (error.code !== 'LOCK_TIMEOUT' && error.name !== 'TimeoutError') throw error;
      tally.refused++;
    }
  }

  const trees = Array.from({ length: 30 }, () => growTree(random, 3));
  await inParallel(trees.length, (index) => run(trees[index], index % 2, []));
  while (strays.length > 0) await Promise.all(strays.splice(0));
  return { overlaps, tally };
}

describe.each(['getLock', 'getFairLock'])('%s', (getter) => {
  for (let seed = 1; seed <= 8; seed++) {
    bareScene(
      `seed ${seed}: only ancestors overlap, and no key is left`,
      seed % 2 ? 'ioredis' : 'node-redis',
      async (stage) => {
        const { overlaps, tally } = await runForest(await stage.start(), getter, seed);
        expect(overlaps).toEqual([]);
        expect(Math.min(...Object.values(tally))).toBeGreaterThan(0);
        await stage.untilEmpty();
      },
    );
  }
});
