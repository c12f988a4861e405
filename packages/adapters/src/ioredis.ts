// ioredis 5 and 6, and iovalkey. Only the shapes are named here, so that nothing imports the package.
import type { EventEmitter } from 'node:events';
import {
  type Command,
  type Driver,
  messageOf,
  slotOf,
  type Socket,
  type SocketEvents,
  type Topology,
} from '@relatch/core';
import { BorrowedConnection } from './borrowed';
import { unlessRejected } from './causes';
import { type Commander, commandSender } from './ioredis-command';
import { type Ioredis, openCopy } from './ioredis-copy';
import { IoredisSentinels } from './ioredis-sentinel';

export interface IoredisCluster extends Commander, EventEmitter {
  readonly options: Commander['options'] & { redisOptions?: Commander['options'] };
  readonly status: string;
  readonly slots: (string[] | undefined)[];
  nodes(role: 'all' | 'master'): Ioredis[];
  refreshSlotsCache(): void;
}

export class IoredisDriver extends BorrowedConnection implements Driver {
  readonly topology: Topology;
  readonly keyPrefix: string;
  readonly send: (command: Command) => Promise<unknown>;
  readonly sentinels: IoredisSentinels | undefined;
  readonly #redis: Ioredis;

  constructor(redis: Ioredis) {
    super();
    this.#redis = redis;
    this.sentinels = redis.options.sentinels ? new IoredisSentinels(redis) : undefined;
    this.topology = this.sentinels ? 'sentinel' : 'address';
    this.breaks.watch(redis, 'close');
    this.keyPrefix = String(redis.options.keyPrefix ?? '');
    this.send = unlessRejected(redis, () => redis.status === 'ready', commandSender(redis));
  }

  get isClosed(): boolean {
    return this.#redis.status === 'end';
  }

  /** Under Sentinel, a copy that is given no address asks the Sentinels where the master is. */
  open(master: string, events: SocketEvents): Promise<Socket> {
    return master && this.sentinels ? this.sentinels.openMaster(master, events) : openCopy(this.#redis, events);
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
    // A node leaves the pool when its connection breaks.
    this.breaks.watch(cluster, '-node');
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
    try {
      return await openCopy(node, events);
    } catch (failure) {
      // A node has the credentials from when it was found. The application may have rotated either these or those.
      const { username = node.options.username, password } = this.#cluster.options.redisOptions ?? {};
      const isOther = password && (password !== node.options.password || username !== node.options.username);
      if (!isOther || !/^(WRONGPASS|NOAUTH)/.test(messageOf(failure))) throw failure;
      return openCopy(node, events, { username, password });
    }
  }
}
