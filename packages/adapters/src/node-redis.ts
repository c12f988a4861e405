// node-redis 4, 5 and 6: a client, a pool or a sentinel. Only the shapes are named here, so that nothing imports it.
import { errorMonitor } from 'node:events';
import type { Sentinels, Command, Description, Driver, Socket, SocketEvents, Topology } from '@relatch/core';
import { BorrowedConnection } from './borrowed';
import { unlessRejected } from './causes';
import { type NodeRedisBase, type NodeRedisClient, openCopy, PLAIN_REPLIES, plainRepliesFor } from './node-redis-copy';
import { DatabaseFollower } from './node-redis-database';
import { describeNodeRedis } from './node-redis-description';
import { paced } from './node-redis-pacing';
import { type NodeRedisSentinel, NodeRedisSentinels } from './node-redis-sentinel';

interface NodeRedisPool extends NodeRedisBase {
  readonly totalClients: number;
  execute<T>(use: (client: NodeRedisClient) => T): Promise<Awaited<T>>;
}

export type NodeRedis = NodeRedisClient | NodeRedisPool | NodeRedisSentinel;

export class NodeRedisDriver extends BorrowedConnection implements Driver {
  readonly topology: Topology;
  readonly keyPrefix: string;
  readonly #redis: NodeRedisBase;

  constructor(
    redis: NodeRedisBase,
    readonly send: (command: Command) => Promise<unknown>,
    private readonly openSocket: (events: SocketEvents, master: string) => Promise<Socket>,
    readonly describe: () => Description | undefined,
    readonly sentinels?: Sentinels,
  ) {
    super();
    this.#redis = redis;
    this.topology = sentinels ? 'sentinel' : 'address';
    // It reports a lost connection as an error. This way of listening leaves the application's handling as it was.
    this.breaks.watch(redis, errorMonitor);
    this.keyPrefix = String(redis._keyPrefix ?? '');
  }

  get isClosed(): boolean {
    return !this.#redis.isOpen;
  }

  open(master: string, events: SocketEvents): Promise<Socket> {
    return this.openSocket(events, master);
  }
}

export function nodeRedisDriver(redis: NodeRedis): Driver {
  if ('getMasterNode' in redis) {
    const send = ({ words }: Command) => redis.sendCommand(false, words, PLAIN_REPLIES);
    const sentinels = new NodeRedisSentinels(redis);
    const open = (events: SocketEvents, master: string) => sentinels.openMaster(master, events);
    return new NodeRedisDriver(redis, send, open, () => sentinels.describe(), sentinels);
  }
  if ('totalClients' in redis) return poolDriver(redis);
  const promising = redis.options?.legacyMode ? redis.v4 : redis;
  const options = plainRepliesFor(redis);
  const sendAnyway = ({ words }: Command) => promising.sendCommand(words, options);
  const send = paced(unlessRejected(redis, () => redis.isReady, sendAnyway));
  const follower = new DatabaseFollower(redis, (words) => send({ words, key: '' }));
  return new NodeRedisClientDriver(redis, send, follower);
}

/** A pool shows its settings only through a member. */
function poolDriver(pool: NodeRedisPool): Driver {
  let known: NodeRedisClient | undefined;
  const send = ({ words }: Command) => pool.execute((member) => (known = member).sendCommand(words, PLAIN_REPLIES));
  const open = async (events: SocketEvents) => openCopy(await pool.execute((member) => (known = member)), events);
  const describe = () => known && describeNodeRedis(known.options, Number(known.options?.database ?? 0));
  return new NodeRedisDriver(pool, send, open, describe);
}

class NodeRedisClientDriver extends NodeRedisDriver {
  constructor(
    redis: NodeRedisClient,
    send: Driver['send'],
    private readonly follower: DatabaseFollower,
  ) {
    const sendAndLearn = (command: Command) => (follower.learnSoon(), send(command));
    const describe = () => describeNodeRedis(redis.options, follower.database);
    super(redis, sendAndLearn, (events) => follower.open(events), describe);
  }

  override close(): Promise<void> {
    this.follower.close();
    return super.close();
  }
}
