import { channel } from 'node:diagnostics_channel';
import type { LockLostError } from './errors';
import type { KindName } from './kinds/kind';
import { detach } from './ownership/context';
import { now } from './support/time';
import type { Target } from './waiting/bid';

/** Says which lock an event is about. */
export interface LockEvent {
  /** The name that was given to `getLock`, without prefixes. */
  readonly name: string;
  readonly kind: KindName;
}

/** The message of each `node:diagnostics_channel` channel, by the channel's name. Re-entries publish nothing. */
export interface LockEvents {
  /** A call found the lock busy, or joined other waiters. */
  'relatch:waiting': LockEvent;
  /** A call that asked for the lock has its outcome, whether or not it had to wait. */
  'relatch:wait-ended': LockEvent & {
    readonly waitedMs: number;
    readonly outcome: 'acquired' | 'busy' | 'aborted' | 'failed';
  };
  'relatch:acquired': LockEvent & { readonly waitedMs: number };
  'relatch:released': LockEvent & { readonly heldMs: number };
  'relatch:lost': LockEvent & { readonly heldMs: number; readonly error: LockLostError };
  /** One renewal failed. It is tried again until the lease ends. */
  'relatch:renewal-failed': LockEvent & { readonly error: unknown };
  /** A call has waited a whole watchdog lease for a lock that its own client holds. */
  'relatch:stalled': LockEvent & { readonly waitedMs: number; readonly message: string };
  /** The client does without pub/sub, or without replica acknowledgement. Once per client and feature. */
  'relatch:degraded': { readonly feature: 'pubsub' | 'replicas'; readonly message: string };
}

class Topic<Name extends keyof LockEvents> {
  readonly #channel;

  constructor(name: Name) {
    this.#channel = channel(name);
  }

  /** Checked before an event is built, so that silence costs nothing. */
  get isHeard(): boolean {
    return this.#channel.hasSubscribers;
  }

  publish(event: LockEvents[Name]): void {
    detach(() => this.#channel.publish(event));
  }
}

export const topics = {
  waiting: new Topic('relatch:waiting'),
  waitEnded: new Topic('relatch:wait-ended'),
  acquired: new Topic('relatch:acquired'),
  released: new Topic('relatch:released'),
  lost: new Topic('relatch:lost'),
  renewalFailed: new Topic('relatch:renewal-failed'),
  stalled: new Topic('relatch:stalled'),
  degraded: new Topic('relatch:degraded'),
};

/** Publishes how a wait ends. It does so in the caller's async context, where a tracer finds the parent span. */
export function traceWait<Prize>(target: Target, signal: AbortSignal | undefined, wait: Promise<Prize | null>) {
  if (!topics.waitEnded.isHeard && !topics.acquired.isHeard) return wait;
  const since = now();
  const end = (outcome: LockEvents['relatch:wait-ended']['outcome']) => {
    const event = { name: target.name, kind: target.label, waitedMs: now() - since };
    topics.waitEnded.publish({ ...event, outcome });
    if (outcome === 'acquired' && target.label !== 'latch') topics.acquired.publish(event);
  };
  wait.then(
    (prize) => end(prize === null ? 'busy' : 'acquired'),
    (error: unknown) => end(signal?.aborted && error === signal.reason ? 'aborted' : 'failed'),
  );
  return wait;
}

/** Returns a function that reports, the first time it is called, that a client does without `feature`. */
export function degradation(feature: LockEvents['relatch:degraded']['feature']): (message: string) => void {
  let reported = false;
  return (message) => {
    if (reported) return;
    reported = true;
    topics.degraded.publish({ feature, message });
    // Polling is only slower. Unconfirmed grants are less safe, which nobody should learn from a failover.
    if (feature === 'replicas') warn('RELATCH_NO_REPLICA_CHECK', message);
  };
}

export function warn(code: string, message: string): void {
  process.emitWarning(message, { type: 'RelatchWarning', code });
}
