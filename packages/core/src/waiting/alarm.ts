import { backoff, now } from '../support/time';
import type { Busy, Target } from './bid';
import type { Hub, Watch } from './hub';

const BEAT_MS = 1000;
/** How long one client may pass a lock among its own tasks before other clients get a chance. */
export const STREAK_MS = 8;
/** How soon another client is expected to take a lock that was left to it. */
const UPTAKE_MS = 5;

/** Wakes a sleeping line: on a message, a resubscription, the obstacle's expiry, or a poll. */
export class Alarm {
  #timer: NodeJS.Timeout | undefined;
  #watch: Watch | undefined;
  #polls = 0;
  /** While the line sits out: the releases heard since it began, and how many to let pass. */
  #heard = 0;
  #letPass = 0;

  constructor(
    private readonly hub: Hub | undefined,
    private readonly target: Target,
    private readonly ring: () => void,
  ) {}

  set({ retryMs, topic }: Busy): void {
    this.#watch ??= this.hub?.watch(this.target, this.#onMessage, this.ring);
    const isLive = this.#watch?.listen(topic) ?? false;
    const pollMs = isLive ? untilNextBeat() : backoff(this.#polls++, 20, 400);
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
    // Its own release, and that of each other client but the last.
    this.#letPass = Math.max(0, clients - 1);
    if (this.#letPass === 0 || this.#heard > this.#letPass) this.ring();
    else if (this.#timer) this.#ringIn(UPTAKE_MS);
  }

  /** The line has the lock, so earlier turns and polls no longer count. */
  reset(): void {
    this.#letPass = this.#polls = 0;
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  dispose(): void {
    this.clear();
    this.#watch?.stop();
  }

  readonly #onMessage = () => {
    // The other listeners may not want the lock, so even a line that sits out checks that somebody took it.
    if (++this.#heard <= this.#letPass && this.#timer) this.#ringIn(this.#heard > 1 ? 2 * STREAK_MS : UPTAKE_MS);
    else this.ring();
  };

  #ringIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.ring, ms);
  }
}

/** All lines poll on the same beat, so that their attempts share script calls. */
function untilNextBeat(): number {
  const rest = BEAT_MS - (now() % BEAT_MS);
  return Math.ceil(rest < BEAT_MS / 10 ? rest + BEAT_MS : rest);
}
