// The options of each call, which are checked before anything is sent.
import type { DriverOptions, TlsOptions } from '@relatch/adapters';
import { checks, type LockCall, type LockCalls, quote, type Settings } from '@relatch/core';

const { checkOptions, lease, name, note, number, patience, signal, storedText, wholeNumber } = checks;

/** Ten years. A timestamp that is given by mistake is above it. */
export const LONGEST_MIN_HOLD_MS = 3653 * 86_400_000;

export const WAIT_OPTIONS = { waitMs: patience, signal };
export const LEASE_OPTIONS = {
  leaseMs: lease,
  maxHoldMs: number('above 0', (ms) => ms > 0),
  minHoldMs: number('from 0 ms to ten years', (ms) => ms >= 0 && ms <= LONGEST_MIN_HOLD_MS),
};
export const ACQUIRE_OPTIONS = { ...WAIT_OPTIONS, ...LEASE_OPTIONS, label: note };

type Rules = Record<string, checks.Check<unknown>>;

/** A call that by default waits for the client's `waitMs`, or not at all if it is a try. */
export function lockCall(name: string, rules: Rules, { isTry = false } = {}): LockCall {
  return {
    name,
    isTry,
    check(options, client) {
      const defaults = isTry ? client.try : client.wait;
      if (options === undefined) return defaults;
      const given = checkOptions(options, rules, name);
      // A fixed lease is the call's own limit, which the client's `maxHoldMs` must not cut short.
      return { ...defaults, maxHoldMs: 'leaseMs' in given ? undefined : defaults.maxHoldMs, ...given };
    },
  };
}

/** `names` are for a kind whose calls have other names. */
export function lockCalls(rules: Rules, names: Partial<Record<keyof LockCalls, string>> = {}): LockCalls {
  return {
    lock: lockCall(names.lock ?? 'lock()', rules),
    tryLock: lockCall(names.tryLock ?? 'tryLock()', rules, { isTry: true }),
    withLock: lockCall(names.withLock ?? 'withLock()', rules),
    tryWithLock: lockCall(names.tryWithLock ?? 'tryWithLock()', rules, { isTry: true }),
  };
}

const MOST_NAMES = 10_000;
/** Repeats do not count as names, but an iterable that repeats itself for ever must be refused too. */
const MOST_WITH_REPEATS = 1_000_000;

/** Distinct and sorted, so that every caller takes them in the same order. */
export function checkNames(given: Iterable<string>): string[] {
  if (typeof given !== 'object' || typeof given?.[Symbol.iterator] !== 'function') {
    throw new TypeError("getMultiLock() takes an array of names, such as ['a', 'b'].");
  }
  const names = new Set<string>();
  let count = 0;
  for (const each of given) {
    if (names.add(name(each, 'A lock name')).size > MOST_NAMES || ++count > MOST_WITH_REPEATS) {
      throw new RangeError('getMultiLock() takes 1 to 10,000 names, and was given more.');
    }
  }
  if (names.size === 0) throw new RangeError('getMultiLock() takes 1 to 10,000 names, not 0.');
  return [...names].toSorted();
}

/** Node ignores a `ca` that it cannot read, so a path given by mistake would show only as a bad certificate. */
export const pem: checks.Check<string> = (value, label) => {
  const contents = ArrayBuffer.isView(value) ? new TextDecoder().decode(value as Uint8Array) : value;
  if (typeof contents === 'string' && contents.includes('-----BEGIN ')) return contents;
  throw new TypeError(`${label} must be the contents of a PEM file, as a string or a Buffer.`);
};

const TLS_OPTIONS = {
  ca: (value: unknown, label: string) => (Array.isArray(value) ? value : [value]).map((each) => pem(each, label)),
  cert: pem,
  key: pem,
  servername: name,
  rejectUnauthorized(value: unknown, label: string): boolean {
    if (typeof value === 'boolean') return value;
    throw new TypeError(`${label} must be true or false.`);
  },
};

function tls(value: unknown, label: string): TlsOptions {
  const checked = checkOptions(value, TLS_OPTIONS, label);
  if (!checked.cert !== !checked.key) throw new TypeError(`${label} takes cert and key together.`);
  return checked;
}

const CLIENT_OPTIONS = {
  waitMs: patience,
  maxHoldMs: LEASE_OPTIONS.maxHoldMs,
  watchdogTimeoutMs: lease,
  maxBlockMs: patience,
  keyPrefix: storedText,
  commandTimeoutMs: lease,
  replicas(value: unknown, label: string): number | 'auto' {
    if (typeof value !== 'string') return wholeNumber(0)(value, label);
    if (value === 'auto') return value;
    throw new TypeError(`${label} must be 'auto' or a number, not the string ${quote(value)}.`);
  },
  replicaTimeoutMs: lease,
  wakeUp(value: unknown, label: string): 'pubsub' | 'poll' {
    if (value === 'pubsub' || value === 'poll') return value;
    throw new TypeError(`${label} must be 'pubsub' or 'poll'.`);
  },
  tls,
};

/** `tls` is for the driver alone, and may hold a private key. */
export function checkSettings(options: unknown): Settings & DriverOptions {
  return {
    waitMs: Infinity,
    maxHoldMs: Infinity,
    watchdogTimeoutMs: 30_000,
    maxBlockMs: 300_000,
    keyPrefix: '',
    commandTimeoutMs: 10_000,
    replicas: 'auto',
    replicaTimeoutMs: 1000,
    wakeUp: 'pubsub',
    ...checkOptions(options, CLIENT_OPTIONS, 'createLockClient()'),
  };
}
