// ioredis 5 and 6, and iovalkey. Only the shapes are named here, so that nothing imports the package.
import type { EventEmitter } from 'node:events';
import {
  type Command,
  type Description,
  type Driver,
  messageOf,
  slotOf,
  type Socket,
  type SocketEvents,
  type Topology,
} from '@relatch/core';
import { BorrowedConnection } from './borrowed';
import { isRedirection, unlessRejected } from './causes';
import { type Commander, commandSender } from './ioredis-command';
import { type Ioredis, openCopy } from './ioredis-copy';
import { describeIoredis, describeIoredisCluster } from './ioredis-description';
import { IoredisSentinels } from './ioredis-sentinel';

type Sender = Driver['send'];

export interface IoredisCluster extends Commander, EventEmitter {
  readonly options: Commander['options'] & { redisOptions?: Commander['options'] };
  readonly status: string;
  readonly slots: (string[] | undefined)[];
  readonly connectionPool?: { getInstanceByKey?(address: string): Ioredis | undefined };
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

  describe(): Description {
    return describeIoredis(this.#redis);
  }
}

export class IoredisClusterDriver extends BorrowedConnection implements Driver {
  readonly topology = 'cluster';
  readonly keyPrefix: string;
  readonly #cluster: IoredisCluster;
  readonly #sendAnywhere: Sender;
  readonly #senders = new WeakMap<Ioredis, Sender>();

  constructor(cluster: IoredisCluster) {
    super();
    this.#cluster = cluster;
    this.keyPrefix = String(cluster.options.keyPrefix ?? '');
    this.#sendAnywhere = commandSender(cluster);
    // A node leaves the pool when its connection breaks.
    this.breaks.watch(cluster, '-node');
  }

  get isClosed(): boolean {
    return this.#cluster.status === 'end';
  }

  /** Goes straight to the master's own client while all is well, which is faster. */
  send(command: Command): Promise<unknown> {
    const cluster = this.#cluster;
    if (cluster.status !== 'ready') return this.#sendAnywhere(command);
    const node = cluster.connectionPool?.getInstanceByKey?.(this.masterOf(command.key));
    const send = node && (this.#senders.get(node) ?? this.#meet(node));
    // The cluster will pick a node at random, which is as good as a redirection.
    if (!node) command.onResend?.();
    if (!send || node.status !== 'ready') return this.#sendAnywhere(command);
    return send(command).catch((failure: unknown) => {
      if (!isRedirection(failure)) throw failure;
      command.onResend?.();
      return this.#sendAnywhere(command);
    });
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

  describe(): Description | undefined {
    return describeIoredisCluster(this.#cluster.nodes('all'), this.#cluster.options);
  }

  #meet(node: Ioredis): Sender {
    const sender = commandSender(node);
    this.#senders.set(node, sender);
    // A node that is set to reconnect stays in the pool.
    this.breaks.watch(node, 'close');
    return sender;
  }
}
