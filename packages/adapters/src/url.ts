import { type Command, type Driver, messageOf, type Socket, type SocketEvents, type Topology } from '@relatch/core';
import { destroy, type NodeRedisClient, nodeRedisDriver } from './node-redis';
import { type NodeRedisCluster, NodeRedisClusterDriver } from './node-redis-cluster';

type Library = typeof import('@redis/client');
type Client = Pick<NodeRedisClient, 'connect' | 'destroy' | 'disconnect' | 'on'>;

const IS_CLUSTER = "return string.find(redis.call('info', 'cluster'), 'cluster_enabled:1') and 1 or 0";
/** An `@` after the host means that a bare `/`, `?` or `#` cut the password short, and its start would be the host. */
const WELL_FORMED = /^rediss?:\/\/[^/?#]+([/?#][^@]*)?$/i;

/** A connection of the library's own. It connects on first use, and finds out whether the server is a cluster. */
export class UrlDriver implements Driver {
  readonly keyPrefix = '';
  isClosed = false;
  readonly #library: Library;
  readonly #options: ReturnType<Library['RedisClient']['parseURL']>;
  #client: Client | undefined;
  #clientSince = 0;
  #driver: Driver | undefined;
  #connecting: Promise<Driver> | undefined;
  #isCluster = false;

  constructor(url: string) {
    // Loaded here, so that an application that brings its own client never pays for it.
    this.#library = require('@redis/client') as Library;
    try {
      const trimmed = url.trim();
      if (!WELL_FORMED.test(trimmed)) throw new TypeError();
      this.#options = this.#library.RedisClient.parseURL(trimmed);
    } catch {
      // The parser's own error carries the URL, password and all.
      throw new TypeError(
        'The Redis URL must look like redis://[user:password@]host[:port][/database], or rediss:// for TLS. ' +
          'Percent-encode any of : / ? # @ % in the password.',
      );
    }
  }

  get topology(): Topology {
    return this.#isCluster ? 'cluster' : 'address';
  }

  async send(command: Command): Promise<unknown> {
    const wasCluster = this.#isCluster;
    const driver = this.#driver?.isClosed === false ? this.#driver : await this.#connected(command.key);
    try {
      if (wasCluster === this.#isCluster) return await driver.send(command);
    } catch (failure) {
      if (wasCluster || !/^(MOVED|ASK) /.test(messageOf(failure))) throw failure;
      if (!this.#isCluster) this.#driver = undefined;
      this.#isCluster = true;
    }
    throw new Error('the server is a cluster, so the command has to be built again');
  }

  masterOf(key: string): string {
    return this.#driver?.masterOf(key) ?? '';
  }

  masters(): string[] {
    return this.#driver?.masters() ?? [''];
  }

  refresh(key: string, silentSince = -Infinity): void {
    if (this.#isCluster) this.#driver?.refresh(key);
    // Only a new connection can tell more than a silent one. One that was made since then deserves its own time.
    else if (this.#client && this.#clientSince < silentSince) void destroy(this.#client);
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    return (this.#driver ?? nodeRedisDriver(this.#newClient())).open(master, events);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    if (this.#client) await destroy(this.#client);
  }

  #connected(key: string): Promise<Driver> {
    return (this.#connecting ??= this.#connect(key).finally(() => (this.#connecting = undefined)));
  }

  async #connect(key: string): Promise<Driver> {
    if (!this.#isCluster) {
      const single = nodeRedisDriver(await this.#adopt(this.#newClient()));
      if (!(await isClusterNode(single, key))) return (this.#driver = single);
    }
    const { socket, database: _none, ...credentials } = this.#options;
    const cluster = this.#library.createCluster({
      RESP: 2,
      rootNodes: [{ socket: { ...socket, reconnectStrategy: false } }],
      defaults: { ...credentials, disableClientInfo: true, socket: socket.tls ? { tls: true } : {} },
      minimizeConnections: true,
    });
    const driver = new NodeRedisClusterDriver(await this.#adopt(cluster as unknown as Client & NodeRedisCluster));
    this.#isCluster = true;
    return (this.#driver = driver);
  }

  /** RESP2 and no greeting, since proxies refuse both HELLO and CLIENT. The core's resends do the reconnecting. */
  #newClient(): NodeRedisClient {
    const socket = { ...this.#options.socket, reconnectStrategy: false as const };
    const options = { ...this.#options, socket, RESP: 2 as const, disableClientInfo: true };
    return this.#library.createClient(options) as unknown as NodeRedisClient;
  }

  async #adopt<T extends Client>(client: T): Promise<T> {
    if (this.#client) void destroy(this.#client);
    if (this.isClosed) throw new Error('The lock client is closed');
    this.#client = client;
    this.#clientSince = performance.now();
    // Every failure also rejects a command, which is where it is reported.
    client.on('error', () => {});
    await client.connect();
    return client;
  }
}

/** Asks through a script, since proxies hang up on INFO and CLUSTER. Only a user whose ACL forbids it sends CLUSTER. */
async function isClusterNode(server: Driver, key: string): Promise<boolean> {
  const ask = (...words: string[]) =>
    server.send({ words, key }).catch((failure: unknown) => {
      if (server.isClosed) throw failure;
      return messageOf(failure);
    });
  const answer = await ask('eval', IS_CLUSTER, '1', key);
  if (typeof answer !== 'string') return answer === 1;
  if (/\b(NOPERM|ACL)\b|user executing the script/.test(answer)) return Array.isArray(await ask('cluster', 'slots'));
  return /^(MOVED|ASK|CLUSTERDOWN) /.test(answer);
}
