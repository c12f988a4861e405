import type { Description } from './description';

/**
 * What stands behind a connection: one address, a Redis Cluster, a master that Sentinels name, or an imitation of
 * Redis inside this process.
 */
export type Topology = 'address' | 'cluster' | 'sentinel' | 'embedded';

/** One Redis command. Keys are complete: a driver adds no prefix to them. */
export interface Command {
  /** The command's name in lower case, then its arguments. */
  readonly words: string[];
  /** Decides which master of a cluster gets the command. */
  readonly key: string;
  /** Called if the Redis client writes the command a second time on its own accord. */
  onResend?(): void;
}

/**
 * All that Relatch asks of a Redis client: `send`, `open` or both. Without a capability, the lock client says once what
 * it cannot promise. `relatch/conformance` checks a driver.
 */
export interface Driver {
  /**
   * Sends a script over any connection, and follows cluster redirections. With `open`, locks do not go this way.
   *
   * Resolves with the reply as RESP2 has it: a string, an integer or its digits, `null`, or an array of those.
   *
   * Rejects with an error whose message is the server's own, such as `NOSCRIPT …` or `WRONGPASS …`, since its first word
   * tells a refusal from an outage. Any other failure means that the command may or may not have run.
   */
  send?(command: Command): Promise<unknown>;
  /** `'address'` by default. `'cluster'` needs `open`, `masterOf` and `masters`; `'sentinel'`, `open` and `sentinels`. */
  readonly topology?: Topology;
  /** The prefix that the application has set on its Redis client. Relatch adds it, so `send` must not. */
  readonly keyPrefix?: string;
  /** True when the client will not connect unless the application tells it to. Calls then fail at once. */
  readonly isClosed?: boolean;
  /**
   * True if each command costs money, as over an HTTP API. Waiters then poll slowly, holders ask nothing between
   * renewals, and no thread renews.
   */
  readonly isMetered?: boolean;
  /** Only under Sentinel. */
  readonly sentinels?: Sentinels;
  /** The address of the cluster master that is thought to serve `key`; `''` outside a cluster, or if unknown. */
  masterOf?(key: string): string;
  /** The addresses of a cluster's masters, once the client is connected; `['']` outside a cluster. */
  masters?(): string[];
  /** Says that `masterOf(key)` is unknown or seems out of date. Never throws. */
  refresh?(key: string): void;
  /**
   * Opens a connection to one master, with the application's database, credentials and TLS settings. Under Sentinel,
   * `master` is `host:port` as a Sentinel gave it, or `''` for the one that the client would use.
   *
   * Scripts go over such connections. Without it they go through `send`, waiters poll,
   * no replica confirms a grant, and locks cannot be listed.
   */
  open?(master: string, events: SocketEvents): Promise<Socket>;
  /**
   * Says how to connect as the application now does, so that another thread can renew locks while the event loop is
   * blocked. It is called a few times a second while locks are held. It returns `undefined` if it cannot tell just now,
   * and throws, with the reason, if it never can.
   */
  describe?(): Description | undefined;
  /** Closes what the driver itself opened, never the application's connection. */
  close?(): Promise<void>;
}

/** The Sentinels that watch the master. Addresses are `host:port`. */
export interface Sentinels {
  /** `undefined` if the client will not tell. */
  readonly masterName: string | undefined;
  /** Those that the client knows. The core finds the others. */
  addresses(): string[];
  /** Opens a connection to one, with the credentials and TLS settings that the client has for Sentinels. */
  open(address: string, events: SocketEvents): Promise<Socket>;
}

/** How the core steers and hears a {@link Socket}. */
export interface SocketEvents {
  /** Aborts to close the socket, even one that is still opening. */
  readonly signal: AbortSignal;
  /** The key of a lock that it is opened for, if there is one. The Redis user has the right to keys like it. */
  readonly key?: string;
  onMessage(channel: string, message: string): void;
  /** Must be called when the connection breaks, before any reply that came on another. */
  onClose(cause: unknown): void;
}

/**
 * A connection that the library owns. It never reconnects, resends or resubscribes, since the core does all three
 * the same way for every client. Once open, it does not keep the process alive.
 */
export interface Socket {
  /** Runs commands in order, with the replies and errors of {@link Driver.send}. */
  send(words: string[]): Promise<unknown>;
  /** Resolves once the server has confirmed it. `sharded` asks for SSUBSCRIBE, and is true only on a cluster. */
  subscribe(channel: string, sharded: boolean): Promise<unknown>;
  unsubscribe(channel: string, sharded: boolean): Promise<unknown>;
}
