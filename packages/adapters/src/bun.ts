// Bun's own `RedisClient`. It shows neither its settings nor its breaks, so it has no `describe` and no `onBreak`.
import type { Command, Driver, Socket, SocketEvents } from '@relatch/core';
import { greet, isErrorReply, isTurnedAway } from './causes';
import { databaseIn } from './client-info';

export interface BunRedis {
  readonly connected: boolean;
  onconnect: (() => void) | null;
  onclose: ((cause: Error) => void) | null;
  send(name: string, args: string[]): Promise<unknown>;
  duplicate(): Promise<BunRedis>;
  connect(): Promise<unknown>;
  close(): void;
  subscribe(channel: string, listener: (message: string, channel: string) => void): Promise<unknown>;
  unsubscribe(channel: string): Promise<unknown>;
}

export class BunDriver implements Driver {
  readonly #redis: BunRedis;
  #database: Promise<string | undefined> | undefined;

  constructor(redis: BunRedis) {
    this.#redis = redis;
  }

  send({ words }: Command): Promise<unknown> {
    void this.#learnDatabase();
    return run(this.#redis, words);
  }

  async open(_master: string, events: SocketEvents): Promise<Socket> {
    const { signal } = events;
    const index = await this.#learnDatabase();
    signal.throwIfAborted();
    const copy = await this.#redis.duplicate();
    try {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => copy.close());
      // A copy connects by itself only if the original is connected.
      if (!copy.connected) await copy.connect();
      const socket = socketOf(copy, events);
      await greet((words) => socket.send(words));
      // It starts in the URL's database.
      if (index !== undefined && index !== (await databaseOf(copy))) await socket.send(['select', index]);
      return socket;
    } catch (failure) {
      copy.close();
      throw failure;
    }
  }

  /** The one that the application has selected. It is asked for early, since a copy is needed when the original is silent. */
  #learnDatabase(): Promise<string | undefined> {
    if (!this.#database) (this.#database = databaseOf(this.#redis)).catch(() => (this.#database = undefined));
    return this.#database;
  }
}

/** A copy cannot be told not to reconnect, and WAIT on its next connection would vouch for nothing. So that ends it. */
function socketOf(copy: BunRedis, events: SocketEvents): Socket {
  let cause: Error | undefined;
  const end = (reason = new Error('the server closed the connection')) => {
    if (cause) return;
    cause = reason;
    events.onClose(reason);
    copy.close();
  };
  copy.onconnect = () => end();
  copy.onclose = end;
  const whileOpen = async (command: () => Promise<unknown>) => {
    if (!copy.connected) end();
    if (cause) throw cause;
    return command();
  };
  return {
    send: (words) => whileOpen(() => run(copy, words)),
    subscribe: (channel) => whileOpen(() => copy.subscribe(channel, (message) => events.onMessage(channel, message))),
    unsubscribe: (channel) => whileOpen(() => copy.unsubscribe(channel)),
  };
}

function run(redis: BunRedis, words: string[]): Promise<unknown> {
  return redis.send(words[0] ?? '', words.slice(1));
}

/** `undefined` if the server will not say. */
async function databaseOf(redis: BunRedis): Promise<string | undefined> {
  try {
    return databaseIn(await run(redis, ['client', 'info']));
  } catch (failure) {
    if (isTurnedAway(failure) || !isErrorReply(failure)) throw failure;
    return undefined;
  }
}
