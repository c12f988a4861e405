// OpenTelemetry's context manager, and its real instrumentations of knex and pg.
import { createRequire } from 'node:module';
import { KnexInstrumentation } from '@opentelemetry/instrumentation-knex';
import { PgInstrumentation } from '@opentelemetry/instrumentation-pg';
import { inHold, takingLock } from '../support/judge.mjs';
import { connection } from '../support/postgres.mjs';
import { SPANS } from '../support/tracing.mjs';

// They patch what is required from now on.
for (const Instrumentation of [KnexInstrumentation, PgInstrumentation]) new Instrumentation().enable();
const require = createRequire(import.meta.url);
const knex = require('knex');
const pg = require('pg');
if (!pg.Client.prototype.query.__wrapped || !require('knex/lib/execution/runner').prototype.query.__wrapped) {
  throw new Error('The instrumentations do not support these versions of pg and knex');
}

const database = () => knex({ client: 'pg', connection });
const pool = () => new pg.Pool({ ...connection, max: 1 });

export default [
  ...Object.entries(SPANS).flatMap(([title, traced]) => [
    ...inHold('OpenTelemetry', {
      [`${title}, awaited`]: async (a) => {
        await traced(a.nested);
        await traced(() => traced(a.later));
      },
      [`${title}, left behind`]: async (a) => {
        await traced(a.work);
        void traced(a.nested);
        await traced(a.work);
      },
    }),
    ...takingLock('OpenTelemetry', {
      [`${title}, around a helper that locks`]: async (a) => {
        await traced(async () => void (await a.lock().lock()));
        await a.work();
        await a.nested();
        await traced(() => a.lock().unlock());
      },
    }),
  ]),
  ...inHold('OpenTelemetry', {
    'a knex transaction': [
      database,
      (a, db) =>
        db.transaction(async (trx) => {
          await trx.raw('select 1');
          await a.nested();
        }),
    ],
    'a knex query with then': [database, (a, db) => db('orders').select().then(a.nested)],
    'a pg pool': [
      pool,
      async (a, db) => {
        await db.query('select 1').then(a.nested);
        const client = await db.connect();
        await client.query('select 1').then(a.nested);
        client.release();
      },
    ],
  }),
];
