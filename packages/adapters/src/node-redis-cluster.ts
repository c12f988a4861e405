import { errorMonitor, once } from 'node:events';
import { type Command, type Driver, routingKey, slotOf, type Socket, type SocketEvents, tagOf } from '@relatch/core';
import { BorrowedConnection } from './borrowed';
import { watchRejections } from './causes';
import { type NodeRedisBase, type NodeRedisClient, openCopy, PLAIN_REPLIES } from './node-redis-copy';

interface Node {
  readonly address: string;
  readonly client?: NodeRedisClient | Promise<NodeRedisClient>;
}

export interface NodeRedisCluster extends NodeRedisBase {
  readonly slots: ({ master: Node } | undefined)[];
  readonly masters: Node[];
  nodeClient(node: Node): NodeRedisClient | Promise<NodeRedisClient>;
  sendCommand(key: string, isReadonly: boolean, words: string[], options: object): Promise<unknown>;
}

const REFRESH_EVERY_MS = 250;

export class NodeRedisClusterDriver extends BorrowedConnection implements Driver {
  readonly topology = 'cluster';
  readonly keyPrefix: string;
  readonly #cluster: NodeRedisCluster;
  #refreshedAt = -Infinity;

  constructor(cluster: NodeRedisCluster) {
    super();
    this.#cluster = cluster;
    this.keyPrefix = String(cluster._keyPrefix ?? '');
  }

  get isClosed(): boolean {
    return !this.#cluster.isOpen;
  }

  async send({ key, words }: Command): Promise<unknown> {
    const node = this.#cluster.slots[slotOf(key)]?.master;
    const client = node?.client;
    if (client && 'isReady' in client) this.breaks.watch(client, errorMonitor);
    if (client && 'isReady' in client && !client.isReady) {
      // The command would wait in that node's queue for ever, even after a replica has taken over.
      this.refresh(key);
      throw watchRejections(client)() ?? new Error(`no connection to ${this.masterOf(key)}`);
    }
    if (node && !client) {
      // The cluster would try this first connection for ever, and never say why it fails.
      const fresh = await this.#clientOf(node);
      if (!fresh.isReady) await Promise.race([once(fresh, 'ready'), this.#cluster.nodeClient(node)]);
    }
    return this.#cluster.sendCommand(routingKey(key), false, words, PLAIN_REPLIES);
  }

  override masterOf(key: string): string {
    return this.#cluster.slots[slotOf(key)]?.master.address ?? '';
  }

  override masters(): string[] {
    return [...new Set(this.#cluster.masters.map(({ address }) => address))];
  }

  /** node-redis reads the slots again only after a MOVED, so this provokes one, from a node that is not suspect. */
  override refresh(key: string): void {
    if (performance.now() < this.#refreshedAt + REFRESH_EVERY_MS) return;
    this.#refreshedAt = performance.now();
    const others = this.masters().filter((address) => address !== this.masterOf(key));
    const witness = others[Math.floor(Math.random() * others.length)];
    const slot = this.#cluster.slots.findIndex((shard) => witness !== undefined && shard?.master.address === witness);
    // Version 6 routes a script by the key that it is told, but most other commands by their own.
    const probe = ['eval', 'return 0', '1', key];
    this.#cluster.sendCommand(slot < 0 ? key : tagOf(slot), false, probe, PLAIN_REPLIES).catch(() => {});
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    const node = this.#cluster.masters.find(({ address }) => address === master);
    if (!node) throw new Error(`The cluster client does not know ${master || 'the master'}`);
    const client = await this.#clientOf(node);
    return openCopy('executeIsolated' in client ? modernTwin(client) : client, events);
  }

  /** From version 5, the client comes at once, connected or not. */
  #clientOf(node: Node): NodeRedisClient | Promise<NodeRedisClient> {
    const connecting = Promise.resolve(this.#cluster.nodeClient(node));
    connecting.catch(() => {});
    if (!node.client || !('isReady' in node.client)) return connecting;
    watchRejections(node.client);
    this.breaks.watch(node.client, errorMonitor);
    return node.client;
  }
}

/**
 * When a slot moves, the server unsubscribes its listeners unasked. If that crosses a command, node-redis 4 throws
 * from its socket handler, which ends the process. Later versions report an error instead.
 */
function modernTwin({ options = {} }: NodeRedisClient): NodeRedisClient {
  const { createClient } = require('@redis/client') as { createClient: (options: object) => NodeRedisClient };
  const { socket, username, password, name, database } = options as Record<string, unknown>;
  return createClient({ socket, username, password, name, database, RESP: 2 });
}
