import type { EventEmitter } from 'node:events';
import type { Command, Driver, Socket, SocketEvents } from '@relatch/core';
import { BorrowedConnection } from './borrowed';

export interface IoredisMock extends EventEmitter {
  readonly options?: { keyPrefix?: string };
  duplicate(overrides: object): IoredisMock;
  disconnect(): void;
}

/** ioredis-mock. Its copies share their data, so the driver works on one that has no key prefix. */
export class MockDriver extends BorrowedConnection implements Driver {
  readonly topology = 'embedded';
  readonly keyPrefix: string;
  readonly isClosed = false;
  readonly #mock: IoredisMock;

  constructor(mock: IoredisMock) {
    super();
    this.keyPrefix = mock.options?.keyPrefix ?? '';
    this.#mock = mock.duplicate({ keyPrefix: '' });
  }

  send({ words }: Command): Promise<unknown> {
    return run(this.#mock, words);
  }

  async open(_master: string, events: SocketEvents): Promise<Socket> {
    const copy = this.#mock.duplicate({ keyPrefix: '' });
    copy.on('message', (channel: string, message: unknown) => events.onMessage(channel, String(message)));
    events.signal.addEventListener('abort', () => copy.disconnect());
    return {
      send: (words) => run(copy, words),
      subscribe: (channel) => run(copy, ['subscribe', channel]),
      unsubscribe: (channel) => run(copy, ['unsubscribe', channel]),
    };
  }

  override async close(): Promise<void> {
    this.#mock.disconnect();
  }
}

async function run(mock: IoredisMock, [name = '', ...args]: string[]): Promise<unknown> {
  // The mock's TIME is up to a second off and jumps backwards, so its scripts get the clock that its TTLs follow.
  // That changes their text, so EVALSHA never finds them, which costs the mock nothing.
  if (name === 'eval') args[0] = args[0]?.replace("redis.call('time')", timeInLua()) ?? '';
  const method = Reflect.get(mock, name) as (...values: string[]) => Promise<unknown>;
  return method.apply(mock, args);
}

function timeInLua(): string {
  const ms = Date.now();
  return `{ '${Math.floor(ms / 1000)}', '${(ms % 1000) * 1000}' }`;
}
