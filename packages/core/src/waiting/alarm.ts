import { backoff, type Clock, type Timer } from '../base/clock';
import type { Busy, LockRef, LockStore, Watch } from '../store/lock-store';

/** A message only speeds things up. One that is missed costs this long. */
export const POLL_MS = 1000;
/** How long one client may pass a lock among its own tasks before other clients get a chance. */
export const STREAK_MS = 8;
/** How soon another client is expected to take a lock that was left to it. */
const UPTAKE_MS = 5;

export interface AlarmContext {
  readonly clock: Clock;
  readonly store: Pick<LockStore, 'watch'>;
  /** How often a queue asks although it gets messages. */
  readonly pollMs: number;
}

/** Wakes a sleeping queue: on a message, a resubscription, the obstacle's expiry, or a poll. */
export class Alarm {
  #timer: Timer | undefined;
  #watch: Watch | undefined;
  #polls = 0;
  /** While the queue sits out: the releases heard since it began, and how many to let pass. */
  #heard = 0;
  #letPass = 0;

  constructor(
    private readonly context: AlarmContext,
    private readonly lock: LockRef,
    private readonly ring: () => void,
  ) {}

  set({ retryMs, topic }: Busy): void {
    this.#watch ??= this.context.store.watch(this.lock, { onMessage: this.#onMessage, onGap: this.ring });
    const isLive = this.#watch?.listen(topic) ?? false;
    const pollMs = isLive ? untilNextPoll(this.context) : backoff(this.#polls++, 20, 400);
    this.#ringIn(Math.min(pollMs, retryMs + 1));
  }

  /**
   * Lets every other client that hears a release have one turn. Otherwise those that subscribed first would win
   * every race. `heard` resolves with the number of clients that Redis told, this one included.
   */
  async sitOut(heard: Promise<number>): Promise<void> {
    // Clients that poll cannot be counted, and need a gap to hit.
    if (!this.#watch?.isLive) return this.#ringIn(backoff(0, 4 * UPTAKE_MS, Infinity));
    this.#heard = 0;
    this.#letPass = Infinity;
    const clients = await heard;
    if (this.#letPass !== Infinity) return;
    // It lets its own release pass, and then the others' until only one of them is still to come.
    this.#letPass = Math.max(0, clients - 1);
    if (this.#letPass === 0 || this.#heard > this.#letPass) this.ring();
    else if (this.#timer) this.#ringIn(UPTAKE_MS);
  }

  /** The queue has the lock, so earlier turns and polls no longer count. */
  reset(): void {
    this.#letPass = this.#polls = 0;
  }

  clear(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
  }

  dispose(): void {
    this.clear();
    this.#watch?.stop();
  }

  readonly #onMessage = () => {
    // The other listeners may not want the lock, so even a queue that sits out checks that somebody took it.
    if (++this.#heard <= this.#letPass && this.#timer) this.#ringIn(this.#heard > 1 ? 2 * STREAK_MS : UPTAKE_MS);
    else this.ring();
  };

  #ringIn(ms: number): void {
    this.#timer?.cancel();
    this.#timer = this.context.clock.setTimer(ms, this.ring);
  }
}

/** All queues poll at the same moments, so that their attempts share script calls. */
function untilNextPoll({ clock, pollMs }: AlarmContext): number {
  const rest = pollMs - (clock.now() % pollMs);
  return Math.ceil(rest < pollMs / 10 ? rest + pollMs : rest);
}
