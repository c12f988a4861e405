import { ClientClosedError } from '../base/errors';
import { ChurningMap, getOrCreate } from '../base/maps';
import { type Place, Queue } from '../base/queue';
import type { Gone, LockRef, Released } from '../store/lock-store';
import type { AlarmContext } from './alarm';
import { type QueueHost, type SendRelease, WaitQueue } from './wait-queue';
import { Waiter, type WaitRequest } from './waiter';

/** All the waiters of one client. */
export class WaitQueues {
  /** By family, then by key. */
  readonly #shared = new Map<string, ChurningMap<WaitQueue>>();
  readonly #isolated = new Queue<WaitQueue>();
  readonly #host: QueueHost;

  constructor(context: AlarmContext) {
    this.#host = {
      ...context,
      isolate: (waiter) => this.#isolate(waiter),
      onEmpty: ({ lock }) => this.#byKey(lock).delete(lock.key),
    };
  }

  /** Resolves with what the request makes of its grant, or with `null` if the lock is still busy at `waitMs`. */
  wait<Result>(request: WaitRequest<Result>): Promise<Result | null> {
    const waiter = new Waiter(request, this.#host.clock);
    const { lock } = request;
    // A call that will not wait needs Redis's answer, not its neighbours'.
    if (waiter.isPastDeadline || lock.traits.discipline === 'placed') this.#isolate(waiter);
    else this.#sharedQueue(lock).join(waiter);
    return waiter.outcome;
  }

  /** Sends a release in the way that best serves this client's waiters. */
  passOn(lock: LockRef, sendRelease: SendRelease): Promise<Released | Gone> {
    return this.#byKey(lock).get(lock.key)?.passOn(sendRelease) ?? sendRelease(false);
  }

  wake(lock: LockRef): void {
    this.#byKey(lock).get(lock.key)?.wake();
  }

  close(): void {
    const shared = [...this.#shared.values()].flatMap((byKey) => byKey.values());
    for (const queue of [...shared, ...this.#isolated.toArray()]) queue.failAll(new ClientClosedError(queue.lock.name));
  }

  #sharedQueue(lock: LockRef): WaitQueue {
    const byKey = this.#byKey(lock);
    let queue = byKey.get(lock.key);
    if (!queue) byKey.set(lock.key, (queue = new WaitQueue(this.#host, lock)));
    return queue;
  }

  #isolate(waiter: Waiter): void {
    const { clock, store, pollMs, isolate } = this.#host;
    const queue = new WaitQueue(
      { clock, store, pollMs, isolate, onEmpty: () => this.#isolated.remove(place) },
      waiter.lock,
    );
    const place: Place<WaitQueue> = this.#isolated.push(queue);
    queue.join(waiter);
  }

  #byKey({ family }: LockRef): ChurningMap<WaitQueue> {
    return getOrCreate(this.#shared, family, newIndex);
  }
}

const newIndex = () => new ChurningMap<WaitQueue>();
