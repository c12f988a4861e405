// The connections of a GLIDE driver.
import { type Access, hostAndPort, identityOptions, type Socket, type SocketEvents } from '@relatch/core';
import { type NodeRedisClient, openCopy } from './node-redis-copy';
import { loadOwnClient } from './own-client';

let template: NodeRedisClient | undefined;

/** A client that is never connected, only copied. */
export function loadTemplate(): NodeRedisClient {
  const library = loadOwnClient('The GLIDE driver');
  return (template ??= library.createClient({ RESP: 2 }));
}

/** Opens a connection with the `@redis/client` that the library depends on. */
export function openAt(address: string, access: Access, events: SocketEvents): Promise<Socket> {
  const { logins, database, tls, identity } = access;
  const { host, port } = hostAndPort(address);
  const secure = tls && { ...tls, ...(identity && identityOptions(host, identity)), tls: true };
  return openCopy(loadTemplate(), events, { ...logins[0], database, socket: { ...secure, host, port } });
}

interface Entry {
  readonly startedAt: number;
  readonly closer: AbortController;
  readonly opening: Promise<Socket>;
  socket?: Socket;
}

/** One connection to each master, opened on demand. The core's resends do the reconnecting. */
export class MasterConnections {
  onBreak: (() => void) | undefined;
  readonly #entries = new Map<string, Entry>();
  #isClosed = false;

  constructor(private readonly open: (master: string, events: SocketEvents) => Promise<Socket>) {}

  /** `command` writes all its words at once, so that nothing comes between them. */
  use(master: string, command: (socket: Socket) => Promise<unknown>): Promise<unknown> {
    if (this.#isClosed) return Promise.reject(new Error('The lock client is closed'));
    const { socket, opening } = this.#entries.get(master) ?? this.#connect(master);
    return socket ? command(socket) : opening.then(command);
  }

  /** A connection that was made after the silence began deserves its own time. */
  dropIfSilent(master: string, silentSince: number): void {
    const entry = this.#entries.get(master);
    if (entry && entry.startedAt < silentSince) this.#drop(master, entry);
  }

  close(): void {
    this.#isClosed = true;
    this.onBreak = undefined;
    for (const [master, entry] of this.#entries) this.#drop(master, entry);
  }

  #connect(master: string): Entry {
    const [startedAt, closer] = [performance.now(), new AbortController()];
    const drop = () => this.#drop(master, entry);
    const opening = this.open(master, { signal: closer.signal, onMessage() {}, onClose: drop });
    const entry: Entry = { startedAt, closer, opening };
    opening.then((socket) => (entry.socket = socket), drop);
    this.#entries.set(master, entry);
    return entry;
  }

  #drop(master: string, entry: Entry): void {
    if (this.#entries.get(master) !== entry) return;
    this.#entries.delete(master);
    entry.closer.abort(new Error('the connection was given up'));
    if (entry.socket) this.onBreak?.();
  }
}
