// What the jest suites share.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { driverFor } from '@relatch/adapters';
import { createLockClient } from '@relatch/client';
import { managerFor } from '@relatch/core';
import { lockClientOn } from '../../packages/client/src/client';
import { checkSettings } from '../../packages/client/src/options';
import { connect } from './clients';
import { FaultyLink } from './proxy';
import { eventually, Scope, sleep } from './scope';
import { startProcess, startServer } from './server';

export { BOTH_CLIENTS, EVERY_CLIENT } from './clients';
export { eventually, inParallel, sleep } from './scope';

/** One test's servers and clients. */
export class Stage extends Scope {
  /** Where clients connect by default. */
  target;
  admin;

  constructor(public client) {
    super();
  }

  async start(config = []) {
    this.target = await startServer(this, config);
    this.admin = this.target.admin;
    return this;
  }

  link(target = this.target) {
    return FaultyLink.start(this, target);
  }

  redis(target = this.target, options = {}) {
    return connect(this, this.client, target, options);
  }

  /** A lock client on a new connection. `via` is where to connect, and `redis` has the Redis client's options. */
  async locks({ via = this.target, redis = {}, ...options } = {}) {
    return this.adopt(await this.redis(via, redis), options);
  }

  adopt(connection, options = {}) {
    const client = createLockClient(connection, options);
    this.onClose(() => client.shutdown({ graceMs: 0 }));
    return client;
  }

  /** Like `locks`, with the core's `clock` or `pollMs` replaced. */
  async timedLocks(timing, options = {}, editDriver = (driver) => driver) {
    return this.adoptTimed(editDriver(driverFor(await this.redis())), timing, options);
  }

  adoptTimed(connection, timing, options = {}) {
    const client = lockClientOn(managerFor(driverFor(connection), checkSettings(options), timing));
    this.onClose(() => client.shutdown({ graceMs: 0 }));
    return client;
  }

  /** Collects the events of the given `relatch:` channels. */
  listen(...topics) {
    const heard = [];
    for (const topic of topics) {
      const listener = (event) => heard.push({ topic, ...event });
      subscribe(`relatch:${topic}`, listener);
      this.onClose(() => unsubscribe(`relatch:${topic}`, listener));
    }
    return heard;
  }

  /** Runs `body` in another process, on the built package, with `redis`, `locks` and `sleep` in scope. */
  program(body, options = {}, nodeFlags = []) {
    const { host, port, seed = { host, port } } = this.target;
    const source = `
      const { connect, disconnect } = require('./test/support/clients');
      const { Scope, sleep } = require('./test/support/scope');
      (async () => {
        const redis = await connect(new Scope(), ${JSON.stringify(this.client)}, ${JSON.stringify(seed)});
        const locks = require('./dist').createLockClient(redis, ${JSON.stringify(options)});
        ${body}
      })();`;
    const child = startProcess(this, process.execPath, [...nodeFlags, '-e', source], { cwd: `${__dirname}/../..` });
    child.output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (child.output += chunk));
    return child;
  }

  /** ioredis's own `monitor()` throws if a command is reported in the same packet as the answer to MONITOR. */
  async monitor(server = this.target) {
    const monitor = server.admin.duplicate();
    this.onClose(() => monitor.disconnect());
    await monitor.ping();
    const started = monitor.call('monitor');
    monitor.status = 'monitoring';
    await started;
    return monitor;
  }

  /** From now on, collects the commands that clients send, without those that scripts run. */
  async record(server = this.target) {
    const monitor = await this.monitor(server);
    const commands = [];
    monitor.on('monitor', (_time, words, source) => source !== 'lua' && commands.push(words));
    let marks = 0;
    /** Those since the last call. */
    return async () => {
      const mark = `mark ${++marks}`;
      await server.admin.echo(mark);
      await eventually(() => commands.some((words) => words[1] === mark));
      return commands.splice(0).filter((words) => words[1] !== mark);
    };
  }

  untilSubscribers(channel, count = 1) {
    return eventually(async () => (await this.admin.pubsub('NUMSUB', channel))[1] === count);
  }

  untilEmpty() {
    return eventually(async () => (await this.admin.dbsize()) === 0);
  }
}

/** Defines a test that has a stage with no server yet. */
export function bareScene(title, client, body, timeoutMs?) {
  test(
    `${title} [${client}]`,
    async () => {
      const stage = new Stage(client);
      try {
        await body(stage);
      } finally {
        await stage.close();
      }
    },
    timeoutMs,
  );
}

/** Returns a function that defines a test for each of `clients`, each with a server of its own. */
export function scenesFor(clients) {
  return (title, body, timeoutMs?) => {
    for (const client of clients) bareScene(title, client, async (stage) => body(await stage.start()), timeoutMs);
  };
}

/** Notes the most callers that were ever inside at once. */
export class Room {
  inside = 0;
  most = 0;

  visit = async () => {
    this.most = Math.max(this.most, ++this.inside);
    await sleep(2);
    this.inside--;
  };
}

/** How many times `commands` call the procedures whose names start with `name`. */
export function countCalls(commands, name) {
  return commands.flat().reduce((sum, word, at, words) => sum + (word.startsWith(name) ? Number(words[at + 1]) : 0), 0);
}

export function aborted(signal) {
  return eventually(() => signal.aborted && signal.reason);
}

export const failsWith = (promise, code) => expect(promise).rejects.toMatchObject({ code });

/** Whether a promise is still open after `ms`. */
export async function staysPending(promise, ms = 150) {
  const timer = new AbortController();
  const settled = promise.then(
    () => false,
    () => false,
  );
  try {
    return await Promise.race([settled, sleep(ms, true, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}
