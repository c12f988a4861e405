// A connection to Redis with no Redis client, since the application's cannot be loaded from a bundle.
import { once } from 'node:events';
import { connect, type Socket as Stream } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';
import { hostAndPort } from '../base/address';
import type { Access, Login } from '../base/description';
import type { Socket, SocketEvents } from '../base/driver';
import { Queue } from '../base/queue';
import { defaultAuthorities, identityOptions } from '../base/tls';
import type { Receiver } from '../base/receiver';
import { FinalFailure, isRefusal, messageOf } from '../transport/failures';
import { encodeCommand, ReplyParser } from './resp';

const NEEDS_NO_PASSWORD = /without any password configured|no password is set/;

type Events = Pick<SocketEvents, 'signal' | 'onClose'>;

/** Resolves once it has logged in and selected the database. */
export async function openSocket(address: string, access: Access, events: Events): Promise<Socket> {
  events.signal.throwIfAborted();
  if (access.logins.length === 0) throw new FinalFailure("its Redis client's credentials were not known yet");
  const stream = openStream(address, access);
  const socket = new DirectSocket(stream, events.signal);
  try {
    // Nothing is written before the server's certificate has been checked.
    await once(stream, access.tls ? 'secureConnect' : 'connect', { signal: events.signal });
    await logIn(socket, access.logins);
    if (access.database) await socket.send(['select', `${access.database}`]);
  } catch (failure) {
    stream.destroy();
    throw failure;
  }
  socket.onClose = (cause) => events.onClose(cause);
  return socket;
}

function openStream(address: string, { path, family, tls, identity }: Access): Stream {
  const { host, port } = hostAndPort(address);
  const target = path ? { path } : { host, port, family };
  if (!tls) return connect(target);
  // Only if the application has changed them, since the list lacks those that OpenSSL finds for itself.
  const ca = tls.ca ?? (isDeepStrictEqual(tls.defaultCa, defaultAuthorities()) ? undefined : tls.defaultCa);
  return connectTls({ ...target, ...tls, ca, ...(identity && identityOptions(host, identity)) });
}

async function logIn(socket: Socket, logins: readonly Login[]): Promise<void> {
  for (const [index, { username, password }] of logins.entries()) {
    if (!username && !password) return;
    try {
      await socket.send(username ? ['auth', username, password ?? ''] : ['auth', password ?? '']);
      return;
    } catch (failure) {
      // ioredis goes on after this too.
      if (NEEDS_NO_PASSWORD.test(messageOf(failure))) return;
      if (index === logins.length - 1 || !isRefusal(failure)) throw failure;
    }
  }
}

class DirectSocket implements Socket {
  onClose: ((cause: unknown) => void) | undefined;
  readonly #parser = new ReplyParser();
  readonly #unanswered = new Queue<Receiver<unknown>>();
  #cause: unknown = new Error('the server closed the connection');

  constructor(
    private readonly stream: Stream,
    signal: AbortSignal,
  ) {
    stream.setNoDelay(true);
    stream.on('data', (bytes: Buffer) => this.#read(bytes));
    stream.on('error', (cause) => (this.#cause = cause));
    stream.on('close', () => {
      for (let next = this.#unanswered.shift(); next; next = this.#unanswered.shift()) next.reject(this.#cause);
      this.onClose?.(this.#cause);
    });
    if (signal.aborted) stream.destroy();
    else signal.addEventListener('abort', () => stream.destroy());
  }

  send(words: string[]): Promise<unknown> {
    const { stream } = this;
    if (stream.destroyed) return Promise.reject(this.#cause);
    // Corked, the commands of one tick share a system call.
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    stream.write(encodeCommand(words));
    return new Promise((resolve, reject) => this.#unanswered.push({ resolve, reject }));
  }

  subscribe(): Promise<never> {
    return Promise.reject(new Error('The renewal thread does not subscribe'));
  }

  unsubscribe(): Promise<never> {
    return this.subscribe();
  }

  #read(bytes: Buffer): void {
    try {
      for (const reply of this.#parser.feed(bytes)) {
        const receiver = this.#unanswered.shift();
        // A server that is full says so unasked.
        if (!receiver) throw reply instanceof Error ? reply : new Error('the server answered no command');
        if (reply instanceof Error) receiver.reject(reply);
        else receiver.resolve(reply);
      }
    } catch (failure) {
      this.stream.destroy(failure as Error);
    }
  }
}
