// Work that starts from a holder's code, which the holder does not wait for. It must not get in beside the holder.
import { EventEmitter } from 'node:events';
import { Mutex } from 'async-mutex';
import fastq from 'fastq';
import knex from 'knex';
import pLimit from 'p-limit';
import pLimit3 from 'p-limit-3';
import pLimit5 from 'p-limit-5';
import pMap from 'p-map';
import PQueue from 'p-queue';
import pQueue6 from 'p-queue-6';
import pRetry from 'p-retry';
import pg from 'pg';
import * as rx from 'rxjs';
import { compiled } from '../support/compilers.mjs';
import { inHold, sleep } from '../support/judge.mjs';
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
  })),
};

export default [...inHold("another request's job", shared), ...inHold('left behind', leftBehind)];
