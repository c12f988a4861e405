import { forward } from '../../packages/core/src/base/receiver';
import { KINDS } from '../../packages/core/src/store/kinds';
import { openCall, settle } from './fake-clock';

export const GONE = { status: 'gone' };
export const busy = (retryMs = Infinity, ticket = 1, ahead = 0) => ({ status: 'busy', retryMs, ticket, ahead });
export const granted = (sentAt = 0, holderId = 'holder', leaseMs = 30_000) => ({
  status: 'granted',
  holderId,
  sentAt,
  leaseMs,
  token: undefined,
});
export const renewed = ({ at }) => ({ status: 'renewed', sentAt: at });
export const released = () => ({ status: 'released' });

const leaveOpen = (_call) => undefined;

export function lockRef(kind = 'lock', name = 'k') {
  const traits = KINDS[kind];
  return { name, key: name, kind, family: traits.family, traits, parameters: {} };
}

/** A `LockStore` that notes each call and its time. A call stays open until the test answers it. */
export class FakeStore {
  attempts = [];
  renewals = [];
  /** The renewals that change nothing. */
  checks = [];
  releases = [];
  /** The holder ids of the acquisitions that were cancelled. */
  undone = [];
  /** What each of those waits for, if it is not done at once. */
  undoing;
  /** Answers at once, in place of the test, if it returns an answer. */
  autoAnswer = { attempts: leaveOpen, renewals: leaveOpen, checks: leaveOpen, releases: leaveOpen };
  /** What every acquisition says when it is asked whether Redis is silent. */
  silence;
  isSubscribed = true;
  /** Whether a subscription is there before the first attempt. */
  wasWatched = true;
  watchers = new Set();
  #onDoubt;

  constructor(private readonly clock) {}

  acquire(_lock, label) {
    return {
      attempt: (receiver, candidate) => forward(this.#open('attempts', { label, candidate }), receiver),
      cancel: () => (this.undone.push(label), this.undoing),
      silenceOver: () => this.silence,
      takeOver: (_lock, holderId, _leaseEndsAt, receiver) =>
        forward(this.#open('releases', { holderId, to: label }), receiver),
    };
  }

  renew(_lock, holderId, count, leaseMs) {
    return this.#open(count + leaseMs > 0 ? 'renewals' : 'checks', { holderId, count, leaseMs });
  }

  release(_lock, holderId, leaseEndsAt, receiver) {
    forward(this.#open('releases', { holderId, leaseEndsAt }), receiver);
  }

  isWatched() {
    return this.wasWatched;
  }

  watch(_lock, listener) {
    const isLive = () => this.isSubscribed;
    this.watchers.add(listener);
    return {
      get isLive() {
        return isLive();
      },
      listen: isLive,
      stop: () => this.watchers.delete(listener),
    };
  }

  onDoubt(listener) {
    this.#onDoubt = listener;
  }

  notify() {
    for (const watcher of this.watchers) watcher();
    return settle();
  }

  doubt() {
    this.#onDoubt();
    return settle();
  }

  #open(list, details) {
    const call = openCall({ ...details, at: this.clock.now() });
    this[list].push(call);
    const answer = this.autoAnswer[list](call);
    if (answer) void (answer instanceof Error ? call.fail(answer) : call.answer(answer));
    return call.result;
  }
}
