// The options of each call, which are checked before anything is sent.
import type { DriverOptions, TlsOptions } from '@relatch/adapters';
import { checks, type LockCall, MAX_TIMER_MS, quote, type Settings } from '@relatch/core';

const { checkOptions, lease, name, note, number, patience, signal, storedText, wholeNumber } = checks;

export const WAIT_OPTIONS = { waitMs: patience, signal };
export const LEASE_OPTIONS = {
  leaseMs: lease,
  maxHoldMs: number('above 0', (ms) => ms > 0),
  minHoldMs: number('from 0 and below 2^31 ms', (ms) => ms >= 0 && ms <= MAX_TIMER_MS),
};
export const ACQUIRE_OPTIONS = { ...WAIT_OPTIONS, ...LEASE_OPTIONS, label: note };

/** A call that waits for ever by default, or not at all if `isTry`. */
export function lockCall(call: string, rules: typeof WAIT_OPTIONS, isTry: boolean): LockCall {
  const defaults = { waitMs: isTry ? 0 : Infinity };
  return {
    isTry,
    check: (options) => (options === undefined ? defaults : { ...defaults, ...checkOptions(options, rules, call) }),
  };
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
};

function tls(value: unknown, label: string): TlsOptions {
  const checked = checkOptions(value, TLS_OPTIONS, label);
  if (!checked.cert !== !checked.key) throw new TypeError(`${label} takes cert and key together.`);
  return checked;
}

const CLIENT_OPTIONS = {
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
