import { nanoid } from 'nanoid';
import type { Driver } from '../port';
import type { Settings } from '../settings';
import { now } from '../support/time';
import { isRefusal } from './failures';
import { Link } from './link';

const SAMPLES = 16;
const TRIES = 3;
const RETRY_MS = 1000;
const SERVER_INFO = "return redis.call('info', 'server')";

/**
 * Decides whether one script may carry the operations of different locks. A sharding proxy may route such a script
 * by its first key without a word, which would put the other locks on the wrong shard. So it takes proof that one
 * server holds every key: the server that answers INFO itself must be the one that runs scripts for random keys.
 */
export class Mixing {
  #verdict: boolean | undefined;
  #link: Link | undefined;
  #triesLeft = TRIES;
  #nextTryAt = 0;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
  ) {}

  get isAllowed(): boolean {
    const { topology } = this.driver;
    return topology === 'address' ? this.#verdict === true : topology !== 'cluster';
  }

  /** Starts looking for proof, now that it would pay. `key` is one that the user has the right to use. */
  consider(key: string): void {
    if (this.#verdict !== undefined || this.#link || this.driver.topology !== 'address') return;
    if (now() >= this.#nextTryAt) void this.#investigate(key);
  }

  forbid(): void {
    this.#verdict = false;
    this.#link?.close();
  }

  async #investigate(key: string): Promise<void> {
    // Not on the application's connection, because a proxy may hang up on INFO.
    const link = (this.#link = new Link(this.driver, this.settings, ''));
    try {
      const info = String(await link.send(['info', 'server']));
      const id = /^run_id:\w+/m.exec(info)?.[0];
      if (id === undefined || !/^(redis|server)_mode:standalone/m.test(info)) return this.forbid();
      const samples = Array.from({ length: SAMPLES }, () => link.send(['eval', SERVER_INFO, '1', key + nanoid()]));
      const isOneServer = (await Promise.all(samples)).every((sample) => String(sample).includes(id));
      this.#verdict ??= isOneServer;
    } catch (failure) {
      if (isRefusal(failure) || --this.#triesLeft === 0) this.forbid();
      this.#nextTryAt = now() + RETRY_MS;
    } finally {
      link.close();
      this.#link = undefined;
    }
  }
}
