import { type Clock, sleep } from '../base/clock';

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
    private readonly clock: Clock,
  ) {}

  get isRunning(): boolean {
    return this.#state !== 'idle';
  }

  request(): void {
    const wasRunning = this.isRunning;
    this.#state = 'wanted again';
    if (!wasRunning) void this.#run();
  }

  async #run(): Promise<void> {
    while (this.#state === 'wanted again' && this.lease.isLive) {
      this.#state = 'running';
      try {
        await this.lease.verify();
      } catch {
        this.#state = 'wanted again';
        await sleep(this.clock, RETRY_MS);
      }
    }
    this.#state = 'idle';
  }
}
