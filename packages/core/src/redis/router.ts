import type { Driver } from '../port';
import type { Settings } from '../settings';
import { entry } from '../support/collections';
import { now } from '../support/time';
import { degradation } from '../telemetry';
import type { Call, Outcome } from './call';
import { isRefusal, messageOf, noWait } from './failures';
import { Writer } from './writer';

/** How long "no replicas" is believed. A new replica needs longer than this before it could take over. */
const ALONE_FOR_MS = 100;

/** Picks the connection for each call: the application's where that is safe, and otherwise a {@link Writer}. */
export class Router {
  readonly #writers = new Map<string, Writer>();
  readonly #degraded = degradation('replicas');
  #aloneUntil = 0;
  #isClosed = false;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
  ) {}

  run(call: Call): Promise<Outcome> {
    if (this.#needsWriter(call)) return this.#runOnWriter(call);
    const needsNoReplica = !call.isDurable || this.settings.replicas === 0;
    return needsNoReplica ? call.run(this.driver, 'skip') : this.#runDirectly(call);
  }

  /** Whether calls for `key` are waiting for replicas or for a failover, rather than for a silent server. */
  isHoldingUp(key: string): boolean {
    return this.#writers.get(this.driver.masterOf(key))?.isHolding ?? false;
  }

  close(): void {
    this.#isClosed = true;
    for (const writer of this.#writers.values()) writer.close();
  }

  #needsWriter({ key, isDurable }: Call): boolean {
    const { topology } = this.driver;
    const { replicas } = this.settings;
    // The clients' own Sentinel connections resend unseen, and can stay with a master that has been replaced.
    if (topology === 'sentinel') return true;
    if (topology === 'embedded' || replicas === 0) return false;
    // A release need not queue behind WAIT, but in a cluster only a writer notices a master that has gone silent.
    if (!isDurable && topology === 'address') return false;
    const master = this.driver.masterOf(key);
    const writer = this.#writers.get(master);
    if (writer?.lacksWait) return false;
    return replicas === 'auto' ? writer?.isReplicated === true : topology === 'address' || master !== '';
  }

  /** Runs a durable call on the application's connection, unless the master turns out to have a replica. */
  async #runDirectly(call: Call): Promise<Outcome> {
    const { driver } = this;
    const { replicas } = this.settings;
    const isEmbedded = driver.topology === 'embedded';
    if (isEmbedded || this.#writers.get(driver.masterOf(call.key))?.lacksWait) {
      if (replicas === 'auto' && !isEmbedded) this.#degrade('has no WAIT command');
      return { ...(await call.run(driver, 'skip')), shortfall: replicas === 'auto' ? undefined : noWait() };
    }
    if (replicas !== 'auto') {
      // Only a cluster client that has yet to learn its slots gets here.
      await driver.send({ words: ['exists', call.key], key: call.key });
      return this.#runOnWriter(call);
    }
    const startedAt = now();
    if (startedAt < this.#aloneUntil) {
      const outcome = await call.run(driver, 'skip');
      // After a reconnection this may be another server, so a call that may have waited for one runs again.
      if (!call.wasResent && now() < startedAt + 2 * ALONE_FOR_MS) return outcome;
      call.onResend();
    }
    const outcome = await call.run(driver, 'guard');
    if (outcome.results.length === 0) return this.#runOnWriter(call);
    if (outcome.report === undefined) this.#degrade('would not say whether it has replicas');
    // A cluster client may be redirected to any master, so there every call is guarded.
    if (driver.topology === 'address') this.#aloneUntil = startedAt + ALONE_FOR_MS;
    return outcome;
  }

  async #runOnWriter(call: Call): Promise<Outcome> {
    try {
      return await this.#writer(this.driver.masterOf(call.key)).run(call);
    } catch (failure) {
      const importer = /^ASK \d+ (\S+)/.exec(messageOf(failure))?.[1];
      if (importer !== undefined && call.isSharded) return this.#writer(importer).run(call, true);
      if (!isRefusal(failure)) this.driver.refresh(call.key);
      throw failure;
    }
  }

  #writer(master: string): Writer {
    if (this.#isClosed) throw new Error('The lock client is closed');
    return entry(this.#writers, master, () => new Writer(this.driver, this.settings, master, this.#degrade));
  }

  readonly #degrade = (why: string) =>
    this.#degraded(
      `Redis ${why}, so locks are granted without waiting for a replica, and a failover could lose one. ` +
        'Allow INFO and WAIT, or set the option replicas to 0 to accept this.',
    );
}
