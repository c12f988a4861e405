// Why a connection could not be made. Left alone, the clients say only that it was closed, or keep on waiting.
import { errorMonitor, type EventEmitter } from 'node:events';
import { messageOf } from '@relatch/core';

const TURNED_AWAY = /^(NOAUTH|WRONGPASS|DENIED|ERR max number of clients)/;
const BAD_CERTIFICATE = /certificate|altnames/i;
const ERROR_REPLY = /^[A-Z]+ /;

const lastErrors = new WeakMap<EventEmitter, { error?: unknown }>();

/** Whether the server refused the connection itself, as opposed to one command. */
export function isTurnedAway(failure: unknown): boolean {
  return TURNED_AWAY.test(messageOf(failure));
}

export function isRedirection(failure: unknown): boolean {
  return /^(MOVED|ASK) /.test(messageOf(failure));
}

export function isErrorReply(failure: unknown): boolean {
  return ERROR_REPLY.test(messageOf(failure));
}

/** A full server, or one that wants a password, says so only in reply to a command. Any other reply will do. */
export async function greet(send: (words: string[]) => Promise<unknown>): Promise<void> {
  try {
    await send(['ping']);
  } catch (failure) {
    if (isTurnedAway(failure) || !isErrorReply(failure)) throw failure;
  }
}

/**
 * Returns a function that says what keeps `client` from connecting, if that is more than a network fault. The watch
 * does not count as an `error` listener, so the application's own handling is the same as before.
 */
export function watchRejections(client: EventEmitter): () => unknown {
  const last = lastErrors.get(client) ?? {};
  if (!lastErrors.has(client)) {
    lastErrors.set(client, last);
    client.on(errorMonitor, (error: unknown) => {
      last.error = error;
    });
    client.on('ready', () => (last.error = undefined));
  }
  return () => (isTurnedAway(last.error) || BAD_CERTIFICATE.test(messageOf(last.error)) ? last.error : undefined);
}

/** Fails a command with that cause, where it would otherwise wait in the client's queue for no stated reason. */
export function unlessRejected<C>(
  client: EventEmitter,
  isReady: () => boolean,
  send: (command: C) => Promise<unknown>,
): (command: C) => Promise<unknown> {
  const rejection = watchRejections(client);
  return (command) => {
    if (isReady()) return send(command);
    const cause = rejection();
    if (cause) return Promise.reject(cause);
    return send(command).catch((failure: unknown) => Promise.reject(rejection() ?? failure));
  };
}
