import { arrayOf } from '../base/maps';
import { notify, watchers } from './watchers';

const MOST_STRONG = 8;

interface Member {
  readonly isSettled: boolean;
}

/**
 * Promises that are still pending, oldest first. All but the newest are held weakly, since many never settle, such as
 * timeouts. Not those too: a new `WeakRef` keeps its target until the event loop turns.
 */
export class PendingSet<T extends Member> {
  #members = arrayOf<T | WeakRef<T>>();
  /** All before this index have settled. */
  #first = 0;
  #sweepAt = 2 * MOST_STRONG;

  /** `since` is the serial of its first member, for those who need it. */
  constructor(readonly since = 0) {}

  get isEmpty(): boolean {
    while (this.#first < this.#members.length && !pending(this.#members[this.#first])) this.#first++;
    return this.#first === this.#members.length;
  }

  add(member: T): void {
    if (watchers.size > 0) notify(this);
    const aged = this.#members.push(member) - 1 - MOST_STRONG;
    const old = aged >= 0 && this.#members[aged];
    if (old && !(old instanceof WeakRef) && !old.isSettled) this.#members[aged] = new WeakRef(old);
    if (this.#members.length < this.#sweepAt) return;
    this.#members = this.#members.filter(pending);
    this.#first = 0;
    this.#sweepAt = 2 * (MOST_STRONG + this.#members.length);
  }

  *[Symbol.iterator](): Generator<T> {
    for (let index = this.isEmpty ? Infinity : this.#first; index < this.#members.length; index++) {
      const member = pending(this.#members[index]);
      if (member) yield member;
    }
  }
}

function pending<T extends Member>(held: T | WeakRef<T> | undefined): T | undefined {
  const member = held instanceof WeakRef ? held.deref() : held;
  return member?.isSettled === false ? member : undefined;
}
