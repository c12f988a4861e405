// A worker's sockets to Redis, seen from inside the process, where subscribers can be told from other connections.
import net from 'node:net';
import type { Entry } from '../events';
import type { MessageFault } from '../protocol';
import { now } from '../support';

const MESSAGE = /^[*>]3\r\n\$\d\r\ns?message\r\n\$\d+\r\n(redisson|relatch)_/;
const SUBSCRIBED = /subscribe\r\n\$\d+\r\n(redisson|relatch)_/;

const subscribers = new Set<net.Socket>();
let fault: (MessageFault & { until: number }) | undefined;
let lastCause: Entry = 'asked';
let lastLeft = '';

/**
 * Watches every new connection, and reroutes it as a firewall's NAT rule would. Clients learn the addresses of Cluster
 * and Sentinel nodes from the servers, so they cannot simply be given those of the links.
 */
export function tapConnections(portMap: Record<number, number>): void {
  const { createConnection } = net;
  net.createConnection = ((options: net.TcpNetConnectOpts) =>
    tap(createConnection({ ...options, port: portMap[options.port] ?? options.port }))) as typeof createConnection;
}

export function disturbMessages(how: MessageFault): void {
  fault = { ...how, until: now() + how.forMs };
}

export function cutSubscribers(): void {
  for (const socket of subscribers) socket.destroy();
}

/** Says that a task is about to release its lock. */
export function noteLeaving(name: string): void {
  lastLeft = name;
  lastCause = 'passed';
}

/**
 * How a task that enters just now has got its lock, judged by what happened last: an answer from Redis, a message, or
 * a neighbour's release. An unrelated answer may come in between, so some count as asked that were not.
 */
export function entryNow(names: string[]): Entry {
  return lastCause === 'passed' && !names.includes(lastLeft) ? 'asked' : lastCause;
}

function tap(socket: net.Socket): net.Socket {
  const push = socket.push.bind(socket);
  const deliver = (bytes: Buffer) => {
    if (socket.destroyed || !socket.readable) return false;
    lastCause = 'pushed';
    return push(bytes);
  };
  socket.once('close', () => subscribers.delete(socket));
  socket.push = (bytes: Buffer | null) => {
    const text = bytes?.toString('latin1') ?? '';
    const hasConfirmation = SUBSCRIBED.test(text);
    if (hasConfirmation) subscribers.add(socket);
    // To hold back anything but messages would confuse the Redis client.
    if (!bytes || hasConfirmation || !MESSAGE.test(text)) {
      lastCause = 'asked';
      return push(bytes);
    }
    if (!fault || now() > fault.until) return deliver(bytes);
    for (const ms of fault.deliverAfterMs) setTimeout(deliver, ms, bytes).unref();
    return true;
  };
  return socket;
}
