// Runs the probes of some files at once, and sends the results to run.mjs.
import { createRequire } from 'node:module';
import { judge } from './judge.mjs';

const { files, filter, host, port } = JSON.parse(process.argv[2]);
process.once('disconnect', () => process.exit());

// The probes load first, as an application's polyfills and instrumentation do.
const probes = [];
for (const file of files) probes.push(...(await import(`../probes/${file}.mjs`)).default);

const require = createRequire(import.meta.url);
const Redis = require('ioredis');
const redis = new Redis({ host, port });
const locks = require('../../../dist').createLockClient(redis);
await redis.ping();

// A probe that has failed may leave rejections behind, which must not end the others.
const strays = new Set();
process.on('unhandledRejection', (error) => strays.add(`error: ${error?.stack ?? error}`));

const results = await Promise.all(
  probes.filter(({ name }) => name.includes(filter)).map((probe) => judge(probe, { locks, redis })),
);
if (strays.size > 0 && results.every(({ failures }) => failures.length === 0)) {
  results.push({ name: `${files.join(', ')}: unhandled rejections`, failures: [...strays] });
}
process.send(results, () => process.exit());
