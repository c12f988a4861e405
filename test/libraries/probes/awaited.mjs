// Nested calls that the holder waits for. None may hang, and they take turns.
import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter, once } from 'node:events';
import { open } from 'node:fs/promises';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { callbackify, promisify } from 'node:util';
import async from 'async';
import { Mutex, Semaphore } from 'async-mutex';
import asyncRetry from 'async-retry';
import Bluebird from 'bluebird';
import Bottleneck from 'bottleneck';
import cockatiel from 'cockatiel';
import DataLoader from 'dataloader';
import fastq from 'fastq';
import genericPool from 'generic-pool';
import knex from 'knex';
import compose from 'koa-compose';
import { LRUCache } from 'lru-cache';
import CircuitBreaker from 'opossum';
import pLimit from 'p-limit';
import pLimit3 from 'p-limit-3';
import pLimit5 from 'p-limit-5';
import pMap, { pMapIterable } from 'p-map';
import PQueue from 'p-queue';
import pQueue6 from 'p-queue-6';
import pRetry from 'p-retry';
import pTimeout from 'p-timeout';
import pg from 'pg';
import * as rx from 'rxjs';
import initSqlJs from 'sql.js';
import { DataSource, EntitySchema } from 'typeorm';
import { compiled } from '../support/compilers.mjs';
import { inHold, NEVER_MS, sleep } from '../support/judge.mjs';
import { connection } from '../support/postgres.mjs';

const ITEMS = [1, 2, 3];
const thrice = (start) => Promise.all(ITEMS.map(() => start()));

/** Fails once, after `job`, so that a retry runs it again. */
function flaky(job) {
  let calls = 0;
  return async () => {
    await job();
    if (calls++ === 0) throw new Error('Try again');
  };
}

const database = () => knex({ client: 'pg', connection });
const pool = () => new pg.Pool(connection);
const ormOnPostgres = () => new DataSource({ type: 'postgres', ...connection, username: connection.user }).initialize();

const sqlJs = await initSqlJs();
const Order = new EntitySchema({ name: 'Order', columns: { id: { type: Number, primary: true } } });
const orm = () => new DataSource({ type: 'sqljs', driver: sqlJs, entities: [Order], synchronize: true }).initialize();
const ormWith =
  (...events) =>
  async (a) => {
    const source = await orm();
    source.subscribers.push(Object.fromEntries(events.map((event) => [event, a.nested])));
    return source;
  };

const databases = {
  'knex, a query': [
    database,
    async (a, db) => {
      await db('orders').select();
      await a.nested();
    },
  ],
  'knex, a query with then': [database, (a, db) => db('orders').select().then(a.nested)],
  'knex, a transaction': [database, (a, db) => db.transaction(a.nested)],
  'knex, a transaction between queries': [
    database,
    async (a, db) => {
      await db.raw('select 1');
      await db.transaction(async (trx) => {
        await trx('orders').select();
        await a.nested();
        await trx('orders').select();
      });
      await a.work();
    },
  ],
  'knex, a nested transaction': [
    database,
    (a, db) =>
      db.transaction(async (trx) => {
        await trx.transaction(a.later);
        await a.nested();
      }),
  ],
  'knex, a transaction that commits by hand': [
    database,
    (a, db) =>
      db.transaction((trx) => {
        trx.raw('select 1').then(a.nested).then(trx.commit, trx.rollback);
      }),
  ],
  'knex, a transaction without a callback': [
    database,
    async (a, db) => {
      const trx = await db.transaction();
      await a.nested();
      await trx.commit();
    },
  ],
  'knex, a transaction that is retried': [
    database,
    (a, db) => {
      const job = flaky(a.nested);
      return pRetry(() => db.transaction(job), { minTimeout: 1 });
    },
  ],
  'knex, transactions that queue for a connection': [
    () => knex({ client: 'pg', connection, pool: { min: 0, max: 1 } }),
    (a, db) => thrice(() => db.transaction(a.nested)),
  ],
  'pg, a transaction on a pool': [
    pool,
    async (a, db) => {
      const client = await db.connect();
      await client.query('begin');
      await a.nested();
      await client.query('commit');
      client.release();
    },
  ],
  'TypeORM, a transaction on pg': [ormOnPostgres, (a, source) => source.transaction(a.nested)],
  'TypeORM, a nested transaction': [
    orm,
    (a, source) =>
      source.transaction(async (manager) => {
        await manager.save(Order, { id: 1 });
        await manager.transaction(a.later);
      }),
  ],
  'TypeORM, a QueryRunner on pg': [
    ormOnPostgres,
    async (a, source) => {
      const runner = source.createQueryRunner();
      await runner.startTransaction();
      await runner.query('select 1');
      await a.nested();
      await runner.commitTransaction();
      await runner.release();
    },
  ],
  'TypeORM, insert subscribers': [
    ormWith('beforeInsert', 'afterInsert'),
    (_, source) => source.manager.save(Order, [{ id: 1 }, { id: 2 }]),
  ],
  'TypeORM, a load subscriber': [
    ormWith('afterLoad'),
    async (_, source) => {
      await source.manager.insert(Order, [{ id: 1 }, { id: 2 }]);
      await source.manager.find(Order);
    },
  ],
  'TypeORM, transaction subscribers': [
    ormWith('afterTransactionStart', 'afterTransactionCommit'),
    (_, source) => source.transaction((manager) => manager.count(Order)),
  ],
};

const ownJobs = (create, add) => [create, (a, limiter) => thrice(() => add(limiter, a.nested))];
const call = (limit, job) => limit(job);

const limiters = {
  'p-limit 3': ownJobs(() => pLimit3(1), call),
  'p-limit 5': ownJobs(() => pLimit5(2), call),
  'p-limit': ownJobs(() => pLimit(2), call),
  'p-limit 3, one job after another': [
    () => pLimit3(1),
    async (a, limit) => {
      for (const _ of ITEMS) await limit(a.later);
    },
  ],
  "p-limit, behind another request's job": [
    () => pLimit(1),
    async (a, limit) => {
      await a.rival(() => limit(() => sleep(50)));
      await limit(a.nested);
    },
  ],
  'p-queue 6': ownJobs(
    () => new pQueue6.default({ concurrency: 1 }),
    (queue, job) => queue.add(job),
  ),
  'p-queue, with room for every job': ownJobs(
    () => new PQueue({ concurrency: ITEMS.length }),
    (queue, job) => queue.add(job),
  ),
  'p-queue, addAll with a timeout': [
    () => new PQueue({ timeout: NEVER_MS }),
    (a, queue) => queue.addAll([a.nested, a.later]),
  ],
  'p-map': (a) => pMap(ITEMS, a.nested),
  'p-map, two at a time': (a) => pMap([...ITEMS, 4, 5], a.later, { concurrency: 2 }),
  'p-map, as an iterable': async (a) => {
    for await (const _ of pMapIterable(ITEMS, a.nested, { concurrency: 2 }));
  },
  fastq: ownJobs(
    () => fastq.promise((job) => job(), 1),
    (queue, job) => queue.push(job),
  ),
  'async-mutex, a mutex': ownJobs(
    () => new Mutex(),
    (mutex, job) => mutex.runExclusive(job),
  ),
  'async-mutex, a semaphore': ownJobs(
    () => new Semaphore(2),
    (semaphore, job) => semaphore.runExclusive(job),
  ),
  'generic-pool': ownJobs(
    () => genericPool.createPool({ create: async () => ({}), destroy: async () => {} }),
    (resources, job) => resources.use(job),
  ),
  'async, mapLimit': (a) => async.mapLimit(ITEMS, 2, a.nested),
  'async, series': (a) => async.series([a.nested, a.later]),
};

const { bulkhead, ConstantBackoff, handleAll, retry, timeout, TimeoutStrategy, wrap } = cockatiel;

const wrappers = {
  'p-retry': (a) => pRetry(flaky(a.nested), { minTimeout: 1 }),
  'p-timeout': (a) => pTimeout(a.later(), { milliseconds: NEVER_MS }),
  'p-timeout in p-retry in p-map': (a) =>
    pMap(ITEMS, () => pRetry(() => pTimeout(a.nested(), { milliseconds: NEVER_MS })), { concurrency: 2 }),
  'async-retry, the first attempt': (a) => asyncRetry(a.later),
  opossum: [(a) => new CircuitBreaker(a.later, { timeout: NEVER_MS }), (_, breaker) => breaker.fire()],
  'opossum, a fallback': [
    (a) => new CircuitBreaker(() => Promise.reject(new Error('Down')), { timeout: NEVER_MS }).fallback(a.nested),
    (_, breaker) => breaker.fire(),
  ],
  'cockatiel, retry and timeout': (a) =>
    wrap(
      retry(handleAll, { maxAttempts: 2, backoff: new ConstantBackoff(1) }),
      timeout(NEVER_MS, TimeoutStrategy.Aggressive),
    ).execute(flaky(a.nested)),
  'cockatiel, a bulkhead': ownJobs(
    () => bulkhead(1, 10),
    (policy, job) => policy.execute(job),
  ),
  'koa-compose': (a) => {
    const around = async (_, next) => {
      await a.nested();
      await next();
      await a.nested();
    };
    return compose([around, (_, next) => next(), around])({});
  },
  'lru-cache, fetch': [
    (a) => new LRUCache({ max: 10, fetchMethod: async (key) => (await a.later(), key) }),
    (_, cache) => Promise.all(['x', 'x', 'y'].map((key) => cache.fetch(key))),
  ],
  'Bluebird, try': (a) => Bluebird.try(a.later).timeout(NEVER_MS),
  'Bluebird, all after a delay': async (a) => {
    await Bluebird.delay(1);
    await Bluebird.all([a.nested(), a.later()]);
  },
  "Bluebird, wrapped in Node's Promise.all": async (a) => {
    await Promise.all([Bluebird.resolve(a.nested()).timeout(NEVER_MS), sleep(1)]);
  },
  'Bluebird, passed to a helper': async (a) => {
    await (async (wrapped) => void (await wrapped))(Bluebird.resolve(a.nested()));
  },
  'Bluebird, awaited later': async (a) => {
    const wrapped = Bluebird.resolve(a.later());
    await sleep(5);
    await wrapped;
  },
  'rxjs, defer': (a) => rx.firstValueFrom(rx.defer(a.later)),
  'rxjs, from a promise': (a) => rx.firstValueFrom(rx.from(a.nested()).pipe(rx.timeout(NEVER_MS))),
  'rxjs, concatMap': (a) => rx.lastValueFrom(rx.from(ITEMS).pipe(rx.concatMap(a.nested))),
  'rxjs, mergeMap': (a) => rx.lastValueFrom(rx.from(ITEMS).pipe(rx.mergeMap(a.later, 2))),
  'rxjs, switchMap after a promise': (a) => rx.lastValueFrom(rx.from(sleep(1)).pipe(rx.switchMap(a.nested))),
  'rxjs, forkJoin': (a) => rx.lastValueFrom(rx.forkJoin([rx.defer(a.nested), rx.defer(a.later)])),
  'rxjs, retry': (a) => rx.lastValueFrom(rx.defer(flaky(a.nested)).pipe(rx.retry(1))),
};

async function* produce(job) {
  for (const item of ITEMS) yield (await job(), item);
}

const builtIns = {
  'Promise.all': (a) => Promise.all([a.nested(), a.later(), thrice(a.later)]),
  'Promise.all with plain values and thenables': [
    database,
    (a, db) => Promise.all([1, a.nested(), db('orders').select(), a.later()]),
  ],
  'Promise.all of each group': async (a) => {
    const groups = [[a.nested()], [a.later()]].map((group) => Promise.all(group));
    for (const group of groups) await group;
  },
  'after an import()': async (a) => {
    await (async () => {
      await import('node:os');
      await a.nested();
    })();
  },
  'under a deep stack': (a) =>
    (function descend(levels) {
      return levels > 0 ? descend(levels - 1) : a.nested();
    })(200),
  'Promise.allSettled': (a) => Promise.allSettled([a.later(), flaky(a.nested)()]),
  'Promise.any': (a) => Promise.any([Promise.reject(new Error('Down')), a.later()]),
  'a race with a timeout that sleeps as deep in the stack as the call': (a) => {
    const within = (promise) => Promise.race([promise, sleep(NEVER_MS).then(() => 'late')]);
    return within(a.later());
  },
  'Promise.race': (a) => Promise.race([a.later(), sleep(NEVER_MS)]),
  'a reduce of promises': (a) => ITEMS.reduce((chain) => chain.then(a.nested), Promise.resolve()),
  'promises awaited in a loop': async (a) => {
    for (const started of ITEMS.map(a.later)) await started;
  },
  'an async generator that locks': async (a) => {
    for await (const _ of produce(a.nested)) await a.nested();
  },
  'util.promisify': (a) => promisify(callbackify(a.later))(),
  AsyncLocalStorage: (a) => new AsyncLocalStorage().run('request', a.later),
  'events.once': async (a) => {
    const emitter = new EventEmitter();
    setImmediate(() => emitter.emit('ready'));
    await once(emitter, 'ready');
    await a.nested();
  },
  "after a file handle's close, whose promise the runtime makes": async (a) => {
    const file = await open(process.execPath);
    await file.close();
    await a.nested();
  },
  'a stream, for await': async (a) => {
    for await (const _ of Readable.from(ITEMS)) await a.nested();
  },
  'a pipeline into an async function': (a) =>
    pipeline(Readable.from(ITEMS), async (items) => {
      for await (const _ of items) await a.nested();
    }),
  ...compiled((compile) => ({
    'in sequence': compile(async (a) => {
      await a.nested();
      await a.work();
      await a.later();
    }),
    'Promise.all': compile(async (a) => {
      await a.work();
      await Promise.all([1, 2].map(async () => void (await a.later())));
    }),
  })),
};

async function consume(items) {
  for await (const _ of items) await sleep(1);
}

const forAwait = {
  'in a helper': async (a) => void (await consume([a.nested(), a.later()])),
  'in a helper, later': async (a) => {
    const started = [a.later(), a.nested()];
    await sleep(1);
    await (async () => (await sleep(1), await consume(started)))();
  },
  'in a helper that has work of its own': async (a) => {
    const helper = async (started) => {
      for await (const _ of [...started, (async () => void (await sleep(20)))()]);
    };
    await helper([a.nested()]);
  },
  'over chains': async (a) => {
    const chains = [sleep(5).then(a.nested), sleep(5).then(a.nested)];
    await sleep(1);
    for await (const _ of chains);
  },
  'over what a helper has started': async (a) => {
    const start = async () => (await sleep(1), [a.nested(), a.nested()]);
    await consume(await start());
  },
  'over the losers of a race': async (a) => {
    const started = [a.nested(), a.nested(), a.later()];
    await Promise.race(started);
    await consume(started);
  },
  'by yield*': async (a) => {
    const started = [a.nested(), a.later()];
    async function* all() {
      yield* started;
    }
    await consume(all());
  },
  // oxlint-disable-next-line unicorn/no-thenable
  'over values and thenables': (a) => consume([1, { then: (resolve) => resolve(a.nested()) }, a.nested()]),
};

/** Each has a promise from a function that is left behind, and that then waits for something else. */
const escaping = (use) => async (a) => {
  let escaped;
  void (async () => {
    escaped = a.nested();
    await new Promise(() => {});
  })();
  await use(escaped);
};

const escapes = {
  awaited: escaping((promise) => promise),
  'in Promise.all': escaping((promise) => Promise.all([promise, sleep(1)])),
  'passed to a helper': escaping(async (promise) => void (await promise)),
  'with then': escaping((promise) => promise.then(() => {})),
};

const queue9 = () => new PQueue({ concurrency: 1 });
const addTo = (queue, job) => queue.add(job);

// Each of these starts the job from a timer, a tick or the end of another job.
const deferred = {
  'p-queue, jobs that wait': ownJobs(queue9, addTo),
  'p-queue, jobs from separate statements': [queue9, (a, q) => Promise.all([q.add(a.nested), q.add(a.later)])],
  'p-queue, jobs from separate functions': [queue9, (a, q) => thrice(async () => void (await q.add(a.nested)))],
  'p-queue, a long line of jobs': [
    queue9,
    (a, q) => Promise.all(Array.from({ length: 100 }, (_, index) => q.add(index % 33 ? async () => {} : a.nested))),
  ],
  'p-map, a long line of jobs': (a) =>
    pMap(Array.from({ length: 200 }), (_, index) => (index % 66 ? undefined : a.nested()), { concurrency: 1 }),
  bottleneck: ownJobs(
    () => new Bottleneck({ maxConcurrent: 2 }),
    (limiter, job) => limiter.schedule(job),
  ),
  dataloader: [(a) => new DataLoader(async (keys) => (await a.nested(), keys)), (_, loader) => loader.loadMany(ITEMS)],
  'dataloader, one key after another': [
    (a) => new DataLoader(async (keys) => (await a.later(), keys)),
    async (_, loader) => {
      for (const key of ITEMS) await loader.load(key);
    },
  ],
  'async-retry, a second attempt': (a) => asyncRetry(flaky(a.nested), { minTimeout: 1 }),
  'async, a queue': (a) => {
    const queue = async.queue(async () => a.nested(), 2);
    return thrice(() => queue.pushAsync({}));
  },
  'rxjs, a timer': (a) => rx.lastValueFrom(rx.timer(1).pipe(rx.concatMap(a.nested))),
  'rxjs, retry after a delay': (a) => rx.lastValueFrom(rx.defer(flaky(a.nested)).pipe(rx.retry({ delay: 1 }))),
  'a timer in an executor': (a) => new Promise((resolve) => setTimeout(() => resolve(a.nested()), 1)),
  'a batch whose tick is set before its promise is made': (a) => {
    const waiting = [];
    const flush = () => a.nested().then(() => waiting.forEach((resolve) => resolve()));
    const load = () => {
      if (waiting.length === 0) process.nextTick(flush);
      return new Promise((resolve) => waiting.push(resolve));
    };
    return thrice(load);
  },
  'a bare promise for what comes next': async (a) => {
    let finish;
    const done = new Promise((resolve) => (finish = resolve));
    void a.later().then(finish);
    await done;
  },
  'a deferred from a helper': async (a) => {
    function defer(deferred = {}) {
      deferred.promise = new Promise((resolve) => (deferred.resolve = resolve));
      return deferred;
    }
    const { promise, resolve } = defer();
    // oxlint-disable-next-line typescript/no-implied-eval
    setTimeout(resolve, NEVER_MS);
    void a.nested().then(resolve);
    await promise;
  },
  'a batch that locks after a hundred steps': (a) => {
    let finish;
    const flush = async () => {
      for (let step = 0; step < 100; step++) await sleep(0);
      finish(await a.nested());
    };
    const load = () => (setImmediate(() => void flush()), new Promise((resolve) => (finish = resolve)));
    return load();
  },
  'a pipeline into a Writable': (a) =>
    pipeline(Readable.from(ITEMS), new Writable({ objectMode: true, write: callbackify(async () => a.nested()) })),
};

// Each of these is awaited only indirectly, or is started by an event.
const lent = {
  'p-queue, onIdle': [
    queue9,
    async (a, queue) => {
      for (const _ of ITEMS) void queue.add(a.lent);
      await queue.onIdle();
    },
  ],
  "p-queue 6, behind another request's job": [
    () => new pQueue6.default({ concurrency: 1 }),
    async (a, queue) => {
      await a.rival(() => queue.add(() => sleep(50)));
      await queue.add(a.lent);
    },
  ],
  'Bluebird, map': (a) => Bluebird.map(ITEMS, a.lent, { concurrency: 2 }),
  "pg, a query's callback": [pool, (a, db) => new Promise((resolve) => db.query('select 1', () => resolve(a.lent())))],
  'Array.fromAsync': async (a) => void (await (Array.fromAsync ?? consume)([a.lent(), a.lent()])),
};

export default [
  ...inHold('awaited', { ...databases, ...limiters, ...wrappers, ...builtIns, ...deferred }),
  ...inHold('for await', forAwait),
  ...inHold('a promise that escapes', escapes),
  ...inHold('lent with hold.run', lent),
];
