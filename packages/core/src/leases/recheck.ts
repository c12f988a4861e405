import { type Clock, sleep } from '../base/clock';
import type { Backlog } from './backlog';

const RETRY_MS = 250;

interface Checked {
  readonly isLive: boolean;
  verify(): Promise<unknown>;
}

/** Asks Redis about a lease in the background, until there is an answer to a question asked after the last `request`. */
export class Recheck {
  #state: 'idle' | 'running' | 'wanted again' = 'idle';

  constructor(
    private readonly lease: Checked,
    private readonly host: { readonly clock: Clock; readonly rechecks: Backlog<Recheck> },
  ) {}

  get isRunning(): boolean {
    return this.#state !== 'idle';
  }

  request(): void {
    const wasRunning = this.isRunning;
    this.#state = 'wanted again';
    if (!wasRunning) this.host.rechecks.add(this);
  }

  /** For the backlog. */
  async run(): Promise<void> {
    while (this.#state === 'wanted again' && this.lease.isLive) {
      this.#state = 'running';
      try {
        await this.lease.verify();
      } catch {
        this.#state = 'wanted again';
        await sleep(this.host.clock, RETRY_MS);
      }
    }
    this.#state = 'idle';
  }
}
