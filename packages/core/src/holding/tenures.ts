import type { Engine } from '../engine';
import { entry, Ledger } from '../support/collections';
import { Queue } from '../support/queue';
import { quote } from '../support/text';
import { now } from '../support/time';
import { topics, warn } from '../telemetry';
import type { Waiter } from '../waiting/waiter';
import type { Grant } from './grant';
import { REMOVED, type Tenure } from './tenure';

/** From this many locks on, renewing them in shared calls is worth finding out whether that is safe. */
const MANY = 16;

/** All that one client holds at present, by key. */
export class Tenures {
  readonly #byKey = new Ledger<Queue<Tenure>>();
  readonly #warnedAbout = new WeakSet<Tenure>();
  #size = 0;
  #onDrained: (() => void) | undefined;

  constructor(private readonly engine: Engine) {}

  of(key: string): Tenure[] {
    return this.#byKey.get(key)?.peek() ?? [];
  }

  /** The hold on a simple lock that was taken with `id`. */
  holdWithId(key: string, id: string): Grant | undefined {
    return this.of(key)
      .flatMap(({ members }) => members.peek())
      .find((hold) => hold.id === id && hold.isValid);
  }

  add(tenure: Tenure): void {
    const { key, discipline } = tenure.kind;
    const siblings = entry(this.#byKey, key, newQueue);
    // An exclusive grant proves that an earlier one is gone, and its holder need not wait for a renewal to hear.
    // Its listeners run a moment later, since they might abort the very call that is being granted.
    if (siblings.first && discipline === 'exclusive') {
      for (const earlier of siblings.peek()) queueMicrotask(() => earlier.lose(REMOVED));
    }
    tenure.place = siblings.push(tenure);
    if (++this.#size >= MANY) this.engine.redis.mixing.consider(key);
    tenure.plan();
  }

  delete(tenure: Tenure): void {
    const siblings = this.#byKey.get(tenure.kind.key);
    if (tenure.place) siblings?.remove(tenure.place);
    if (!siblings?.first) this.#byKey.delete(tenure.kind.key);
    this.engine.watchdog.forget(tenure);
  }

  /** A tenure that was deleted is lost, or its release has been answered. Shutdown's grace waits for that. */
  noteEnded(): void {
    if (--this.#size === 0) this.#onDrained?.();
  }

  drained(): Promise<void> {
    return this.#size === 0 ? Promise.resolve() : new Promise((resolve) => (this.#onDrained = resolve));
  }

  loseAll(reason: string): void {
    for (const tenure of this.#byKey.values().flatMap((siblings) => siblings.peek())) tenure.lose(reason);
  }

  /** Reports a wait that looks like a task waiting for itself. */
  reportIfStalled(waiter: Waiter): void {
    const longAgo = now() - this.engine.settings.watchdogTimeoutMs;
    if (waiter.isReportedStalled || waiter.since > longAgo) return;
    const { name, key, label } = waiter.bid.target;
    const oldest = this.#byKey.get(key)?.first;
    if (!oldest || oldest.since > longAgo) return;

    waiter.isReportedStalled = true;
    const waitedMs = now() - waiter.since;
    const message =
      `Lock ${quote(name)}: a task has waited ${Math.round(waitedMs)} ms for it while the same client holds it. ` +
      'If the holder is waiting for that task, they are deadlocked. Check for a missing unlock(), a lock taken in ' +
      'a helper that did not return its Hold, or a timer or event callback that needs hold.run().';
    topics.stalled.publish({ name, kind: label, waitedMs, message });
    if (!this.#warnedAbout.has(oldest)) warn('RELATCH_STALLED', message);
    this.#warnedAbout.add(oldest);
  }
}

const newQueue = () => new Queue<Tenure>();
