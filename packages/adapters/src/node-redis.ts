// node-redis 4, 5 and 6: a client, a pool or a sentinel. Only the shapes are named here, so that nothing imports it.
import type { EventEmitter } from 'node:events';
import type { Command, Driver, Socket, SocketEvents, Topology } from '@relatch/core';
import { BorrowedConnection } from './borrowed';

type Listener = (message: string, channel: string) => void;

/** What every node-redis object has. */
export interface NodeRedisBase {
  readonly isOpen: boolean;
  /** Versions 4 and 5 keep a `keyPrefix` option but ignore it. This is the prefix that is really applied. */
  readonly _keyPrefix?: string | Buffer;
}

export interface NodeRedisClient extends NodeRedisBase, EventEmitter {
  readonly isReady: boolean;
  readonly options?: { socket?: object; legacyMode?: boolean };
  readonly v4: NodeRedisClient;
  sendCommand(words: string[], options: object): Promise<unknown>;
  duplicate(overrides: object): NodeRedisClient;
  connect(): Promise<unknown>;
  unref(): void;
  destroy?(): unknown;
  disconnect(): Promise<unknown>;
  subscribe(channel: string, listener: Listener): Promise<unknown>;
  sSubscribe(channel: string, listener: Listener): Promise<unknown>;
  unsubscribe(channel: string): Promise<unknown>;
  sUnsubscribe(channel: string): Promise<unknown>;
}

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

/** Undoes the application's reply mapping, and its timeout, since the core has its own. */
export const PLAIN_REPLIES = { typeMapping: {}, timeout: undefined, abortSignal: undefined, asap: false };

class NodeRedisDriver extends BorrowedConnection implements Driver {
  readonly keyPrefix: string;
  readonly #redis: NodeRedisBase;

  constructor(
    redis: NodeRedisBase,
    readonly topology: Topology,
    readonly send: (command: Command) => Promise<unknown>,
    /** A client that is connected to the master, to copy from. */
    private readonly original: () => Promise<NodeRedisClient>,
  ) {
    super();
    this.#redis = redis;
    this.keyPrefix = String(redis._keyPrefix ?? '');
  }

  get isClosed(): boolean {
    return !this.#redis.isOpen;
  }

  async open(_master: string, events: SocketEvents): Promise<Socket> {
    return openCopy(await this.original(), events);
  }
}

export function nodeRedisDriver(redis: NodeRedis): Driver {
  if ('getMasterNode' in redis) {
    const send = ({ words }: Command) => redis.sendCommand(false, words, PLAIN_REPLIES);
    return new NodeRedisDriver(redis, 'sentinel', send, () => redis._execute(false, async (client) => client));
  }
  if ('totalClients' in redis) {
    const send = ({ words }: Command) => redis.sendCommand(words, PLAIN_REPLIES);
    return new NodeRedisDriver(redis, 'address', send, () => redis.execute((client) => client));
  }
  const promising = redis.options?.legacyMode ? redis.v4 : redis;
  const send = ({ words }: Command) => promising.sendCommand(words, PLAIN_REPLIES);
  return new NodeRedisDriver(redis, 'address', send, async () => redis);
}

/** Opens a copy of the application's client that does nothing unasked. */
export async function openCopy(original: NodeRedisClient, events: SocketEvents): Promise<Socket> {
  events.signal.throwIfAborted();
  const client = original.duplicate({
    socket: { ...original.options?.socket, reconnectStrategy: false, socketTimeout: undefined },
    commandOptions: undefined,
    commandsQueueMaxLength: undefined,
    clientSideCache: undefined,
    pingInterval: undefined,
    legacyMode: false,
    readonly: false,
  });
  client.on('error', (cause) => events.onClose(cause));
  client.on('sharded-channel-moved', () => events.onClose(new Error('a slot has moved')));
  events.signal.addEventListener('abort', () => void destroy(client));
  // Versions 4 and 5 go on connecting after they were closed.
  client.on('connect', () => events.signal.aborted && void destroy(client));
  await client.connect();
  client.unref();
  const listener: Listener = (message, channel) => events.onMessage(channel, message);
  return {
    send: (words) => client.sendCommand(words, PLAIN_REPLIES),
    subscribe: (channel, sharded) => client[sharded ? 'sSubscribe' : 'subscribe'](channel, listener),
    unsubscribe: (channel, sharded) => client[sharded ? 'sUnsubscribe' : 'unsubscribe'](channel),
  };
}

/** Closes at once. A client that is closed already throws, which is of no interest. */
export async function destroy(client: Pick<NodeRedisClient, 'destroy' | 'disconnect'>): Promise<void> {
  try {
    await (client.destroy ? client.destroy() : client.disconnect());
  } catch {}
}
