// node-redis 4, 5 and 6: a client, a pool or a sentinel. Only the shapes are named here, so that nothing imports it.
import type { Command, Driver, Socket, SocketEvents, Topology } from '@relatch/core';
import { BorrowedConnection } from './borrowed';
import { unlessRejected } from './causes';
import { type NodeRedisBase, type NodeRedisClient, openCopy, PLAIN_REPLIES } from './node-redis-copy';
import { DatabaseFollower } from './node-redis-database';

interface NodeRedisPool extends NodeRedisBase {
  readonly totalClients: number;
  sendCommand(words: string[], options: object): Promise<unknown>;
  execute<T>(use: (client: NodeRedisClient) => T): Promise<T>;
}

interface NodeRedisSentinel extends NodeRedisBase {
  getMasterNode(): unknown;
  sendCommand(isReadonly: boolean, words: string[], options: object): Promise<unknown>;
  _execute<T>(isReadonly: boolean, use: (client: NodeRedisClient) => Promise<T>): Promise<T>;
}

export type NodeRedis = NodeRedisClient | NodeRedisPool | NodeRedisSentinel;

export class NodeRedisDriver extends BorrowedConnection implements Driver {
  readonly keyPrefix: string;
  readonly #redis: NodeRedisBase;

  constructor(
    redis: NodeRedisBase,
    readonly topology: Topology,
    readonly send: (command: Command) => Promise<unknown>,
    private readonly openSocket: (events: SocketEvents) => Promise<Socket>,
  ) {
    super();
    this.#redis = redis;
    this.keyPrefix = String(redis._keyPrefix ?? '');
  }

  get isClosed(): boolean {
    return !this.#redis.isOpen;
  }

  open(_master: string, events: SocketEvents): Promise<Socket> {
    return this.openSocket(events);
  }
}

export function nodeRedisDriver(redis: NodeRedis): Driver {
  if ('getMasterNode' in redis) {
    const send = ({ words }: Command) => redis.sendCommand(false, words, PLAIN_REPLIES);
    const master = () => redis._execute(false, async (client) => client);
    return new NodeRedisDriver(redis, 'sentinel', send, async (events) => openCopy(await master(), events));
  }
  if ('totalClients' in redis) {
    const send = ({ words }: Command) => redis.sendCommand(words, PLAIN_REPLIES);
    const member = () => redis.execute((client) => client);
    return new NodeRedisDriver(redis, 'address', send, async (events) => openCopy(await member(), events));
  }
  const promising = redis.options?.legacyMode ? redis.v4 : redis;
  const sendAnyway = ({ words }: Command) => promising.sendCommand(words, PLAIN_REPLIES);
  const send = unlessRejected(redis, () => redis.isReady, sendAnyway);
  const follower = new DatabaseFollower(redis, (words) => send({ words, key: '' }));
  return new NodeRedisDriver(redis, 'address', send, (events) => follower.open(events));
}
