import { ClientClosedError } from '../base/errors';
import { ChurningMap, getOrCreate } from '../base/maps';
import type { LockRef } from '../store/lock-store';
import { type QueueHost, WaitQueue } from './wait-queue';
import { Waiter, type WaitRequest } from './waiter';

/** All the waiters of one client. */
export class WaitQueues {
  /** By family if its waiters share a place, or else by kind; then by key. */
  readonly #queues = new Map<string, ChurningMap<WaitQueue>>();
  readonly #host: QueueHost;
  #size = 0;
  #queueCount = 0;

  constructor(context: Omit<QueueHost, 'onLeft' | 'queueCount'>) {
    this.#host = {
      ...context,
      queueCount: () => this.#queueCount,
      onLeft: ({ lock }, isEmpty) => {
        this.#size--;
        if (!isEmpty) return;
        this.#queueCount--;
        this.#byKey(lock).delete(lock.key);
      },
    };
  }

  /** How many calls are waiting. */
  get size(): number {
    return this.#size;
  }

  /** Resolves with what the request makes of its grant, or with `null` if the lock is still busy at `waitMs`. */
  wait<Result>(request: WaitRequest<Result>): Promise<Result | null> {
    const waiter = new Waiter(request, this.#host.clock);
    const { lock } = request;
    const byKey = this.#byKey(lock);
    let queue = byKey.get(lock.key);
    if (!queue) {
      this.#queueCount++;
      byKey.set(lock.key, (queue = new WaitQueue(this.#host, lock)));
    }
    this.#size++;
    queue.join(waiter);
    return waiter.outcome;
  }

  /** The queue in which a call for `lock` would wait, if anybody is waiting there. */
  of(lock: LockRef): WaitQueue | undefined {
    return this.#byKey(lock).get(lock.key);
  }

  close(): void {
    const queues = [...this.#queues.values()].flatMap((byKey) => byKey.values());
    for (const queue of queues) queue.failAll(new ClientClosedError(queue.lock.name));
  }

  #byKey({ family, kind, traits }: LockRef): ChurningMap<WaitQueue> {
    return getOrCreate(this.#queues, traits.sharesPlace ? family : kind, newIndex);
  }
}

const newIndex = () => new ChurningMap<WaitQueue>();
