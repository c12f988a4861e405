// Makes the connections that a URL stands for, with the `@redis/client` that the library depends on.
import {
  type Command,
  type Description,
  type FullDriver,
  hostAndPort,
  identityOptions,
  messageOf,
  type ServerIdentity,
  type Socket,
  type SocketEvents,
} from '@relatch/core';
import { describeTls, joinAddress } from './describe';
import { KEEP_ALIVE_MS } from './keep-alive';
import { paced } from './node-redis-pacing';
import { NodeRedisDriver } from './node-redis';
import { type NodeRedisCluster, NodeRedisClusterDriver } from './node-redis-cluster';
import { connectCopy, destroy, KEEP_ALIVE, type NodeRedisClient, openCopy, plainRepliesFor } from './node-redis-copy';
import { loadOwnClient } from './own-client';
import type { Endpoint } from './url-parse';

/** TLS settings for a URL. Certificates and keys are PEM contents, not paths. */
export interface TlsOptions {
  /** The authorities to trust, in place of Node's own. */
  ca?: string | Uint8Array | (string | Uint8Array)[];
  /** The client's certificate, for a server that asks for one. */
  cert?: string | Uint8Array;
  /** The private key of `cert`. */
  key?: string | Uint8Array;
  /** The name on the server's certificate, if that is not the URL's host. */
  servername?: string;
}

type Cluster = NodeRedisCluster & Pick<NodeRedisClient, 'connect' | 'destroy' | 'disconnect'>;

const IS_CLUSTER = "return string.find(redis.call('info', 'cluster'), 'cluster_enabled:1') and 1 or 0";

/** Each connection looks the host up afresh. */
export class UrlConnector {
  readonly #library = loadOwnClient('A Redis URL');
  readonly #endpoint: Endpoint;
  readonly #tls: TlsOptions;
  /** Never connected, only copied. */
  readonly #template: NodeRedisClient;

  constructor(endpoint: Endpoint, tls: TlsOptions | undefined) {
    if (tls && !endpoint.isTls) throw new TypeError('TLS settings need a rediss:// or valkeys:// URL.');
    this.#endpoint = endpoint;
    this.#tls = tls ?? {};
    this.#template = this.#library.createClient({ ...this.#session, socket: this.#firstSocket });
  }

  /** Connects, and finds out whether the server is a cluster. It all ends when `signal` aborts. */
  async connect(key: string, isCluster: boolean, signal: AbortSignal): Promise<FullDriver> {
    if (!isCluster) {
      const client = await connectCopy(this.#template, signal);
      const options = plainRepliesFor(client);
      const send = paced(({ words }: Command) => client.sendCommand(words, options));
      const single = new NodeRedisDriver(
        client,
        send,
        (events) => this.open(events),
        () => this.describe(),
      );
      if (!(await isClusterNode(single, key))) return single;
      void destroy(client);
    }
    return this.#connectCluster(signal);
  }

  /** Opens a socket to the URL's own server. */
  open(events: SocketEvents): Promise<Socket> {
    return openCopy(this.#template, events);
  }

  /** With `masters`, the URL's server is a node of their cluster. */
  describe(masters?: readonly string[]): Description {
    const { socket, isTls, username, password, database } = this.#endpoint;
    const {
      host = 'localhost',
      port,
      family,
      path,
    } = socket as { host?: string; port?: number; family?: number; path?: string };
    const address = joinAddress({ host, port });
    const tls = isTls ? { tls: describeTls(this.#tls), identity: this.#identityOf(host) } : {};
    const access = { logins: [{ username, password }], database, family, ...tls };
    if (!masters) return { topology: 'address', address, access: { ...access, path } };
    const announced = masters.filter((master) => hostAndPort(master).host !== '');
    return { topology: 'cluster', seeds: path ? announced : [address, ...announced], access };
  }

  async #connectCluster(signal: AbortSignal): Promise<FullDriver> {
    signal.throwIfAborted();
    const cluster = this.#library.createCluster({
      RESP: 2,
      rootNodes: [{ socket: { ...this.#firstSocket, signal } }],
      // Under TLS, the cluster's own connections cannot be given TCP keep-alive.
      defaults: { ...this.#session, socket: KEEP_ALIVE, pingInterval: this.#endpoint.isTls ? KEEP_ALIVE_MS : 0 },
      nodeAddressMap: (address: string) => this.#nodeSocket(address),
      minimizeConnections: true,
    }) as Cluster;
    // `connect` says only that no node could be reached.
    let cause: unknown;
    cluster.on('error', (error) => (cause ??= error));
    signal.addEventListener('abort', () => void destroy(cluster));
    await cluster.connect().catch((failure: unknown) => Promise.reject(cause ?? failure));
    return new NodeRedisClusterDriver(cluster);
  }

  /** RESP2 and no greeting, since proxies refuse both HELLO and CLIENT. */
  get #session(): object {
    const { username, password, database } = this.#endpoint;
    return { username, password, database, RESP: 2, disableClientInfo: true };
  }

  get #firstSocket(): object {
    const { socket } = this.#endpoint;
    return 'host' in socket ? { ...socket, ...this.#tlsFor(socket.host, socket.host) } : socket;
  }

  #nodeSocket(address: string): object {
    const { socket } = this.#endpoint;
    const first = 'host' in socket ? socket : { host: 'localhost', family: undefined };
    const announced = hostAndPort(address);
    // A node that announces no host is at the same one as the node that was asked.
    const host = announced.host || first.host;
    return { host, port: announced.port, family: first.family, ...this.#tlsFor(host, first.host) };
  }

  #tlsFor(host: string, urlHost: string): object {
    if (!this.#endpoint.isTls) return {};
    const { ca, cert, key } = this.#tls;
    return { tls: true, ca, cert, key, ...identityOptions(host, this.#identityOf(urlHost)) };
  }

  #identityOf(urlHost: string): ServerIdentity {
    return { host: urlHost, name: this.#tls.servername ?? urlHost };
  }
}

/** Asks through a script, since proxies hang up on INFO and CLUSTER. Only a user whose ACL forbids it sends CLUSTER. */
async function isClusterNode(server: FullDriver, key: string): Promise<boolean> {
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
