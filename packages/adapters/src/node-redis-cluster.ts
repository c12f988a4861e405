import { errorMonitor, once } from 'node:events';
import {
  type Command,
  type Description,
  type Driver,
  routingKey,
  slotOf,
  type Socket,
  type SocketEvents,
  tagOf,
} from '@relatch/core';
import type { AddressMap } from './address';
import { BorrowedConnection } from './borrowed';
import { isRedirection, watchRejections } from './causes';
import { describeMap, joinAddress } from './describe';
import { type NodeRedisBase, type NodeRedisClient, openCopy, PLAIN_REPLIES, plainRepliesFor } from './node-redis-copy';
import { accessOf } from './node-redis-description';
import { loadOwnClient } from './own-client';

interface Node {
  readonly address: string;
  readonly client?: NodeRedisClient | Promise<NodeRedisClient>;
}

export interface NodeRedisCluster extends NodeRedisBase {
  readonly slots: ({ master: Node } | undefined)[];
  readonly masters: Node[];
  readonly replicas: Node[];
  /** From version 5. */
  readonly _options?: { nodeAddressMap?: AddressMap };
  nodeClient(node: Node): NodeRedisClient | Promise<NodeRedisClient>;
  sendCommand(key: string, isReadonly: boolean, words: string[], options: object): Promise<unknown>;
}

const REFRESH_EVERY_MS = 250;

export class NodeRedisClusterDriver extends BorrowedConnection implements Driver {
  readonly topology = 'cluster';
  readonly keyPrefix: string;
  readonly #cluster: NodeRedisCluster;
  readonly #optionsByClient = new WeakMap<NodeRedisClient, object>();
  #refreshedAt = -Infinity;

  constructor(cluster: NodeRedisCluster) {
    super();
    this.#cluster = cluster;
    this.keyPrefix = String(cluster._keyPrefix ?? '');
  }

  get isClosed(): boolean {
    return !this.#cluster.isOpen;
  }

  /** Goes straight to the master's own client. That is faster, and the cluster would hide a redirection. */
  send(command: Command): Promise<unknown> {
    const { key, words } = command;
    const client = this.#cluster.slots[slotOf(key)]?.master.client;
    if (!client || !('isReady' in client)) return this.#connectAndSend(command);
    const options = this.#optionsByClient.get(client) ?? this.#meet(client);
    if (!client.isReady) {
      // The command would wait in that node's queue for ever, even after a replica has taken over.
      this.refresh(key);
      return Promise.reject(watchRejections(client)() ?? new Error(`no connection to ${this.masterOf(key)}`));
    }
    return client.sendCommand(words, options).catch((failure: unknown) => {
      if (!isRedirection(failure)) throw failure;
      return this.#sendAnywhere(command);
    });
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
    const sendTo = (route: string) => this.#cluster.sendCommand(route, false, probe, PLAIN_REPLIES);
    // A witness that runs it has been given the slot, so the MOVED must come from the master that has lost it.
    const provoking = slot < 0 ? sendTo(routingKey(key)) : sendTo(tagOf(slot)).then(() => sendTo(routingKey(key)));
    provoking.catch(() => {});
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    const node = this.#cluster.masters.find(({ address }) => address === master);
    if (!node) throw new Error(`The cluster client does not know ${master || 'the master'}`);
    const client = await this.#clientOf(node);
    return openCopy('executeIsolated' in client ? modernTwin(client) : client, events);
  }

  describe(): Description | undefined {
    const { masters, replicas, _options } = this.#cluster;
    const seeds = [...masters, ...replicas].map(({ address }) => address);
    const met = masters.flatMap(({ address, client }) => (client && 'isReady' in client ? [{ address, client }] : []));
    if (!met[0]) return undefined;
    // Version 4 hides its map, but each node's client shows what that gave.
    const reached = Object.fromEntries(
      met.map(({ address, client }) => [address, joinAddress(client.options?.socket)]),
    );
    const addressTable = { ...describeMap(_options?.nodeAddressMap, seeds), ...reached };
    return { topology: 'cluster', seeds, addressTable, access: accessOf(met[0].client.options) };
  }

  #meet(client: NodeRedisClient): object {
    const options = plainRepliesFor(client);
    this.#optionsByClient.set(client, options);
    this.breaks.watch(client, errorMonitor);
    return options;
  }

  async #connectAndSend(command: Command): Promise<unknown> {
    const node = this.#cluster.slots[slotOf(command.key)]?.master;
    if (!node) return this.#sendAnywhere(command);
    // The cluster would try this first connection for ever, and never say why it fails.
    const fresh = await this.#clientOf(node);
    if (!fresh.isReady) await Promise.race([once(fresh, 'ready'), this.#cluster.nodeClient(node)]);
    return node.client === fresh ? this.send(command) : this.#sendAnywhere(command);
  }

  /** The cluster follows redirections without a word, so this counts as a second write. */
  #sendAnywhere(command: Command): Promise<unknown> {
    command.onResend?.();
    return this.#cluster.sendCommand(routingKey(command.key), false, command.words, PLAIN_REPLIES);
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
  const { socket, username, password, name, database } = options as Record<string, unknown>;
  return loadOwnClient('A node-redis 4 cluster').createClient({ socket, username, password, name, database, RESP: 2 });
}
