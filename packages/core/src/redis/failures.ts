// Decides what a failure means. The clients' error classes differ, but all of them pass on the server's message.
import { KeyConflictError, type LockError, NotReplicatedError, RedisUnavailableError } from '../errors';
import type { Topology } from '../port';
import { printable } from '../support/text';

/** Fewer replicas confirmed a write than were required. */
export class Shortfall extends Error {
  constructor(
    message: string,
    /** True if the server has no way to confirm, so that trying again is pointless. */
    readonly isPermanent = false,
  ) {
    super(message);
  }
}

export function noWait(): Shortfall {
  return new Shortfall('the server has no WAIT command, so no replica can confirm it', true);
}

/** What a replica answers to a write, and to WAIT. */
const NOT_MASTER = /^(READONLY|ERR WAIT cannot be used with)/;

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/\b(WRONGPASS|NOAUTH)\b|\bAUTH\b.*password/, 'Check the user name and password.'],
  [/\bNOPERM\b|\bACL\b|user executing the script/, "Give the Redis user the rights listed in Relatch's docs."],
  [/\bOOM\b/, 'Free some memory in Redis, or raise maxmemory.'],
  [NOT_MASTER, 'Connect to the master.'],
  [/^(MOVED|ASK) /, "Connect with your Redis client's cluster class."],
  [/certificate|altnames/i, 'Check the TLS settings.'],
  [/\bsubscriber mode\b/, 'Pass a connection that is not subscribed to anything.'],
];

/** Some errors have no message, such as Node's when every address of a host refuses. */
export function messageOf(failure: unknown): string {
  if (typeof failure === 'string') return failure;
  const { message, code, name } = (failure ?? {}) as Partial<NodeJS.ErrnoException>;
  return message || code || name || 'unknown failure';
}

/** Whether the server answered and said no, as opposed to the connection failing. */
export function isRefusal(failure: unknown): boolean {
  if (NOT_MASTER.test(messageOf(failure))) return false;
  return /^(ERR|NOPERM|NOAUTH|WRONGPASS|WRONGTYPE|OOM|CROSSSLOT|MISCONF|NOREPLICAS|DENIED)\b/.test(messageOf(failure));
}

/** Whether sending the same thing again may work. What is not known to be final is taken as a network fault. */
export function isTransient(failure: unknown, topology: Topology): boolean {
  const message = messageOf(failure);
  if (isMidMigration(message)) return true;
  // A cluster or Sentinel client finds the right master by itself. A client for one address cannot.
  if (NOT_MASTER.test(message) || /^(MOVED|ASK)\b/.test(message)) return topology !== 'address';
  return !isRefusal(message) && !ADVICE.some(([pattern]) => pattern.test(message));
}

/** A script touched a key that has just left for another node. */
export function isMidMigration(message: string): boolean {
  return /non.local key/.test(message);
}

/** The error for an operation that Redis refused, or that raised an error inside its script. */
export function refusalError(lockName: string, failure: unknown): LockError {
  const message = messageOf(failure);
  const found = /KEY_CONFLICT (.*)/.exec(message)?.[1];
  if (found !== undefined) return new KeyConflictError(lockName, found);
  if (message.includes('WRONGTYPE')) return new KeyConflictError(lockName, 'a value of another type');
  const advice = ADVICE.find(([pattern]) => pattern.test(message))?.[1] ?? 'Check the server and its log.';
  const cause = harmless(failure);
  return new RedisUnavailableError(lockName, `Redis refused the command (${cause.message}). ${advice}`, cause);
}

export function silenceError(lockName: string, silentMs: number, lastFailure: unknown): LockError {
  const cause = lastFailure === undefined ? new Error('no reply') : harmless(lastFailure);
  const problem = `Redis gave no answer in ${Math.round(silentMs)} ms (${cause.message}).`;
  return new RedisUnavailableError(lockName, `${problem} Check that it is up and reachable, then try again.`, cause);
}

export function disconnectedError(lockName: string): LockError {
  const cause = new Error('The Redis client is closed');
  return new RedisUnavailableError(lockName, 'its Redis client is closed. Call connect() on that client.', cause);
}

export function shortfallError(lockName: string, shortfall: Shortfall): LockError {
  const advice = 'Check the replicas, or set the option replicas to 0 to accept that a failover can lose locks.';
  return new NotReplicatedError(lockName, `${shortfall.message}. ${advice}`, shortfall);
}

/** A copy of a client's error that is safe to log. The original may carry the AUTH command, password and all. */
export function harmless(failure: unknown): Error {
  const copy = new Error(printable(messageOf(failure).replace(/,? with args beginning with.*/s, '')));
  const code = (failure as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? Object.assign(copy, { code }) : copy;
}
