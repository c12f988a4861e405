import { BOTH_CLIENTS, eventually, Stage } from '../support/stage';

/** Long enough for a cycle to have been found, had there been one. */
export const PATIENCE_MS = 3000;
export const ONE_VICTIM = ['LOCK_DEADLOCK', 'ok'];

export const nothing = () => {};

/** Under jest, Node's own promises are thenables from another realm, which hide what a helper has left behind. */
export const sleep = (ms) => new Promise((resolve) => void setTimeout(resolve, ms));

export const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    (error) => error.code ?? error,
  );

export const sortedCodes = async (promises) => (await Promise.all(promises.map(codeOf))).toSorted();

/** Returns a function whose calls resolve once there have been `count` of them. */
export function barrier(count) {
  let arrived = 0;
  return async () => {
    arrived++;
    // Polled, since a promise that tasks share would hide what each of them is waiting for.
    while (arrived < count) await sleep(10);
  };
}

/** Each task takes its `outer` lock. When all have, each calls its `inner`. */
export function nest(...tasks) {
  const allHold = barrier(tasks.length);
  return tasks.map(([outer, inner]) =>
    outer.withLock(async () => {
      await allHold();
      await inner();
    }),
  );
}

export const visit = (lock) => () => lock.withLock(nothing);

/**
 * Returns a function that defines tests which run side by side on one server, each under a prefix of its own, and
 * on the two clients in turn. None may leave a key.
 */
export function sharedScenes() {
  const server = new Stage('ioredis');
  beforeAll(() => server.start());
  afterAll(() => server.close());
  let scenes = 0;
  return (title, body) => {
    const [keyPrefix, client] = [`s${++scenes}:`, BOTH_CLIENTS[scenes % 2]];
    test.concurrent(`${title} [${client}]`, async () => {
      await eventually(() => server.admin);
      const stage = Object.assign(new Stage(client), { target: server.target, admin: server.admin });
      const locks = (options = {}) => stage.locks({ keyPrefix, ...options });
      const keys = () => server.admin.keys(`*${keyPrefix}*`);
      try {
        await body({ stage, keyPrefix, locks, keys, one: await locks(), other: await locks() });
        await eventually(async () => (await keys()).length === 0);
      } finally {
        await stage.close();
      }
    });
  };
}
