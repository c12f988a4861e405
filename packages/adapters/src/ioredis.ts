// ioredis 5 and 6, and iovalkey. Only the shapes are named here, so that nothing imports the package.
import type { EventEmitter } from 'node:events';
import type { Socket as Stream } from 'node:net';
import { type Command, type Driver, slotOf, type Socket, type SocketEvents, type Topology } from '@relatch/core';
import { BorrowedConnection } from './borrowed';
import { type Commander, commandSender } from './ioredis-command';

export interface Ioredis extends Commander, EventEmitter {
  readonly status: string;
  readonly stream: Stream;
  readonly condition?: { select?: number } | null;
  duplicate(overrides: object): Ioredis;
  connect(): Promise<void>;
  disconnect(): void;
}

export interface IoredisCluster extends Commander {
  readonly status: string;
  readonly slots: (string[] | undefined)[];
  nodes(role: 'all' | 'master'): Ioredis[];
  refreshSlotsCache(): void;
}

/** Turns a copy of the application's client into a connection that does nothing unasked. */
const PLAIN = {
  lazyConnect: true,
  retryStrategy: null,
  reconnectOnError: null,
  autoResubscribe: false,
  autoResendUnfulfilledCommands: false,
  enableOfflineQueue: false,
  enableReadyCheck: false,
  enableAutoPipelining: false,
  failoverDetector: false,
  commandTimeout: undefined,
  socketTimeout: undefined,
  blockingTimeout: undefined,
  disconnectTimeout: 0,
  keyPrefix: '',
  readOnly: false,
  monitor: false,
};

export class IoredisDriver extends BorrowedConnection implements Driver {
  readonly topology: Topology;
  readonly keyPrefix: string;
  readonly send: (command: Command) => Promise<unknown>;
  readonly #redis: Ioredis;

  constructor(redis: Ioredis) {
    super();
    this.#redis = redis;
    this.topology = redis.options.sentinels ? 'sentinel' : 'address';
    this.keyPrefix = String(redis.options.keyPrefix ?? '');
    this.send = commandSender(redis);
  }

  get isClosed(): boolean {
    return this.#redis.status === 'end';
  }

  /** Under Sentinel, each new copy asks the Sentinels where the master is. */
  open(_master: string, events: SocketEvents): Promise<Socket> {
    return openCopy(this.#redis, events);
  }
}

export class IoredisClusterDriver extends BorrowedConnection implements Driver {
  readonly topology = 'cluster';
  readonly keyPrefix: string;
  readonly send: (command: Command) => Promise<unknown>;
  readonly #cluster: IoredisCluster;

  constructor(cluster: IoredisCluster) {
    super();
    this.#cluster = cluster;
    this.keyPrefix = String(cluster.options.keyPrefix ?? '');
    this.send = commandSender(cluster);
  }

  get isClosed(): boolean {
    return this.#cluster.status === 'end';
  }

  override masterOf(key: string): string {
    return this.#cluster.slots[slotOf(key)]?.[0] ?? '';
  }

  override masters(): string[] {
    return [...new Set(this.#cluster.slots.flatMap((nodes) => nodes?.slice(0, 1) ?? []))];
  }

  override refresh(): void {
    if (this.#cluster.status === 'ready') this.#cluster.refreshSlotsCache();
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    const node = this.#cluster.nodes('all').find(({ options }) => `${options.host}:${options.port}` === master);
    if (!node) throw new Error(`The cluster client has no connection to ${master || 'the master'}`);
    return openCopy(node, events);
  }
}

async function openCopy(original: Ioredis, events: SocketEvents): Promise<Socket> {
  events.signal.throwIfAborted();
  const redis = original.duplicate({ ...PLAIN, db: original.condition?.select ?? original.options.db });
  const onMessage = (channel: string, message: string) => events.onMessage(channel, message);
  redis.on('message', onMessage).on('smessage', onMessage);
  redis.on('error', (cause) => events.onClose(cause)).on('end', () => events.onClose(new Error('connection closed')));
  events.signal.addEventListener('abort', () => redis.disconnect());
  await redis.connect();
  redis.stream.unref();
  const send = commandSender(redis);
  return {
    send: (words) => send({ words, key: '' }),
    subscribe: (channel, sharded) => send({ words: [sharded ? 'ssubscribe' : 'subscribe', channel], key: '' }),
    unsubscribe: (channel, sharded) => send({ words: [sharded ? 'sunsubscribe' : 'unsubscribe', channel], key: '' }),
  };
}
