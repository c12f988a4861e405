// Work that starts from a holder's code, which the holder does not wait for. It must not get in beside the holder.
import { pbkdf2 } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Mutex } from 'async-mutex';
import Bluebird from 'bluebird';
import fastq from 'fastq';
import knex from 'knex';
import pLimit from 'p-limit';
import pLimit3 from 'p-limit-3';
import pLimit5 from 'p-limit-5';
import pMap from 'p-map';
import PQueue from 'p-queue';
import pQueue6 from 'p-queue-6';
import pRetry from 'p-retry';
import pTimeout from 'p-timeout';
import pg from 'pg';
import * as rx from 'rxjs';
import { compiled } from '../support/compilers.mjs';
import { inHold, NEVER_MS, sleep } from '../support/judge.mjs';
import { connection } from '../support/postgres.mjs';

const through = (object, method) => (job) => object[method](job);

/** Each gives `limit(job)`, which runs one job at a time. */
const LIMITERS = {
  'p-limit 3': () => pLimit3(1),
  'p-limit 5': () => pLimit5(1),
  'p-limit': () => pLimit(1),
  'p-queue 6': () => through(new pQueue6.default({ concurrency: 1 }), 'add'),
  'p-queue': () => through(new PQueue({ concurrency: 1 }), 'add'),
  fastq: () =>
    through(
      fastq.promise((job) => job(), 1),
      'push',
    ),
  'async-mutex': () => through(new Mutex(), 'runExclusive'),
  "knex's pool": () => through(knex({ client: 'pg', connection, pool: { min: 0, max: 1 } }), 'transaction'),
  'rxjs concatMap': () => {
    const jobs = new rx.Subject();
    jobs.pipe(rx.concatMap(({ job, resolve }) => rx.defer(job).pipe(rx.tap(resolve)))).subscribe();
    return (job) => new Promise((resolve) => jobs.next({ job, resolve }));
  },
};

/** The holder's job lasts until another request has queued one that locks. Then the holder works on. */
async function shareLimiter(a, limit) {
  await limit(() => a.rival(() => limit(a.nested)));
  await a.work();
}

/** Giving the connection back calls the other request's callback there and then. */
async function sharePool(a, pool) {
  const client = await pool.connect();
  await a.rival(
    () => new Promise((resolve) => pool.connect((_error, _client, done) => resolve(a.nested().finally(done)))),
  );
  client.release();
  await a.work();
}

const sharing = (title, create, share) => ({
  [title]: [create, share],
  [`${title}, under Promise.all`]: [
    create,
    async (a, thing) => {
      await Promise.all([share(a, thing), sleep(1)]);
    },
  ],
});

const shared = Object.assign(
  sharing("pg's callback pool", () => new pg.Pool({ ...connection, max: 1 }), sharePool),
  ...Object.entries(LIMITERS).map(([title, create]) => sharing(title, create, shareLimiter)),
);

const STARTS = {
  void: (a) => void a.nested(),
  'with a catch': (a) => a.later().catch(() => {}),
  'forEach(async)': (a) => [1, 2, 3].forEach(a.later),
  "an emitter's listeners": (a) => new EventEmitter().on('paid', a.nested).on('paid', a.later).emit('paid'),
  "an EventTarget's listener": (a) => {
    const target = new EventTarget();
    target.addEventListener('paid', a.nested);
    target.dispatchEvent(new Event('paid'));
  },
  'an rxjs subscription': (a) => rx.of(1, 2).pipe(rx.concatMap(a.nested)).subscribe(),
  'p-limit': (a) => pLimit(1)(a.nested),
  'p-queue': (a) => new PQueue().add(a.nested),
  'p-map': (a) => pMap([1, 2], a.nested),
  'p-retry': (a) => pRetry(a.nested),
};

const leaving = ([title, start]) => ({
  [title]: async (a) => {
    await sleep(1);
    start(a);
    await a.work();
  },
  // Harder, because until its first await a function looks like a Promise executor.
  [`${title}, before the first await`]: async (a) => {
    start(a);
    await a.work();
  },
});

const leftBehind = {
  ...Object.assign({}, ...Object.entries(STARTS).map(leaving)),
  'in a knex transaction': [
    () => knex({ client: 'pg', connection }),
    (a, db) =>
      db.transaction(async (trx) => {
        await trx.raw('select 1');
        void a.nested();
        await a.work();
      }),
  ],
  'and awaited afterwards': async (a) => {
    await sleep(1);
    const started = pRetry(a.nested);
    await a.work();
    await started;
  },
  ...compiled((compile) => ({
    void: compile(async (a) => {
      await a.work();
      void a.nested();
      await a.work();
    }),
    'with a catch': compile(async (a) => {
      const job = async () => void (await a.nested());
      await a.work();
      job().catch(() => {});
      await a.work();
    }),
    'a bare lock() as its first call': compile(async (a) => {
      await a.work();
      a.lock()
        .lock()
        .then((hold) => hold.run(a.nested).finally(() => hold.release()));
      await a.work();
    }),
    'by a mapper, while its sibling is pending': compile(async (a) => {
      await Promise.all(
        [a.work, () => Promise.resolve()].map(async (first) => {
          await first();
          if (first !== a.work) void a.nested();
        }),
      );
    }),
  })),
};

const ignore = () => {};
/** Made outside any hold. */
function outside() {
  const deferred = {};
  deferred.promise = new Promise((resolve) => (deferred.resolve = resolve));
  return deferred;
}

/** In each, the holder is waiting for `a.work`, or for something that lasts as long, while a job asks for the lock. */
const awaitingOtherWork = {
  'a promise that it made earlier': async (a) => {
    const work = a.work();
    await sleep(1);
    a.nested().catch(ignore);
    await work;
  },
  'a bare promise of a library': [
    () => new pg.Pool(connection),
    async (a, db) => {
      await a.during(async () => {
        for (let turn = 0; turn < 40; turn++) {
          const rows = db.query('select 1');
          if (turn === 0) a.nested().catch(ignore);
          await rows;
        }
      });
    },
  ],
  'a promise from outside': [
    outside,
    async (a, { promise, resolve }) => {
      void a.work().then(resolve);
      a.nested().catch(ignore);
      await promise;
    },
  ],
  'a returned promise that it made earlier': (a) =>
    (async () => {
      const work = a.work();
      a.nested().catch(ignore);
      return work;
    })(),
  'a helper that is not async': async (a) => {
    const helper = () => {
      const pause = sleep(80);
      a.nested().catch(ignore);
      return pause;
    };
    await a.during(helper);
  },
  'a helper that has first hung a job on an older promise': (a) =>
    a.during(function save() {
      sleep(1).then(a.nested).catch(ignore);
      return new Promise((resolve) => void a.detach(() => setTimeout(resolve, 80)));
    }),
  'I/O with a callback': (a) =>
    a.during(async () => {
      const key = new Promise((resolve) => pbkdf2('a', 'b', 200_000, 8, 'sha1', resolve));
      a.nested().catch(ignore);
      await key;
    }),
  'more work, after hold.run has left a job and ended': async (a) => {
    await a.hold.run(async () => void a.nested());
    await a.work();
  },
  'the next step, after one has timed out': (a) =>
    pTimeout(
      (async () => {
        await pTimeout(sleep(20).then(a.nested), { milliseconds: 1 }).catch(ignore);
        await pTimeout(a.work(), { milliseconds: NEVER_MS });
      })(),
      { milliseconds: NEVER_MS },
    ),
  'the rest of a Promise.all': (a) => Promise.all([(async () => (await sleep(1), void a.nested()))(), a.work()]),
  'the rest of a mapped Promise.all': (a) =>
    a.during(() =>
      Promise.all(
        [1, 80].map(async (ms) => {
          await new Promise((resolve) => setTimeout(resolve, ms));
          if (ms === 1) void a.nested();
        }),
      ),
    ),
  'the rest of a then chain': (a) =>
    sleep(1)
      .then(() => void a.nested())
      .then(a.work),
  'for await over other promises': async (a) => {
    void a.nested();
    for await (const _ of [a.work()]);
  },
  "one of Bluebird's promises": (a) =>
    a.during(async () => {
      a.nested().catch(ignore);
      await Bluebird.delay(80);
    }),
  'an import()': (a) =>
    a.during(async () => {
      void a.nested();
      await import(`data:text/javascript,await new Promise((resolve) => setTimeout(resolve, 80 + ${Math.random()}))`);
    }),
  'a sleep that it began earlier': (a) =>
    a.during(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, 80));
      a.nested().catch(ignore);
      await pause;
    }),
  'a sleep, having set a timer': async (a) => {
    setTimeout(() => void a.nested(), 1);
    await a.during(() => new Promise((resolve) => setTimeout(resolve, 80)));
  },
  'a job in one queue, having left two in another': async (a) => {
    const [own, other] = [new PQueue(), new PQueue({ concurrency: 1 })];
    const work = own.add(a.work);
    void other.add(() => sleep(1));
    void other.add(a.nested);
    await work;
  },
  "a second queue, once the first has started another request's job": (a) => {
    const [outer, shared, own] = [0, 1, 2].map(() => new pQueue6.default({ concurrency: 1 }));
    return outer.add(async () => {
      await shared.add(() => a.rival(() => shared.add(a.later)));
      await own.add(a.work);
    });
  },
  'a transaction whose callback has left a job': [
    () => knex({ client: 'pg', connection }),
    (a, db) => db.transaction(async () => (a.nested().catch(ignore), await a.work())),
  ],
  'a p-map whose mapper has left a job': (a) => pMap([1], async () => (a.nested().catch(ignore), await a.work())),
};

/** In a bundle, the application's callbacks cannot be told from the library's own functions. */
const inSeparateFiles = {
  'a p-map whose first mapper has left a job and ended': (a) =>
    pMap([a.work, async () => void a.later()], async (job) => void (await job())),
  'a p-map whose mapper is not async': (a) => pMap([1], () => (a.nested().catch(ignore), a.work())),
  'a transaction whose callback is not async': [
    () => knex({ client: 'pg', connection }),
    (a, db) => db.transaction(() => (a.nested().catch(ignore), a.work())),
  ],
};

export default [
  ...inHold("another request's job", shared),
  ...inHold('left behind', leftBehind),
  ...inHold('left behind while the holder awaits', awaitingOtherWork),
  ...inHold('left behind, in separate files, while the holder awaits', inSeparateFiles),
];
