import { isDeepStrictEqual } from 'node:util';
import { realTime } from '../base/clock';
import type { Driver } from '../base/driver';
import { degradation, topics } from '../base/events';
import type { Findings } from '../base/findings';
import type { Settings } from '../base/options';
import type { LockRef } from '../store/lock-store';
import type { LeaseRecord } from './lease-record';
import { RenewalThread, type ThreadClient } from './renewal-thread';
import type { ClientProfile, FailureReport } from './thread-protocol';

let clientsMade = 0;

/** What a standby needs from its client. */
export interface StandbyHost {
  readonly driver: Driver;
  readonly settings: Settings;
  findings(): Findings;
  hasLeases(): boolean;
}

/** Has the renewal thread stand by for one client's leases, from its first until a moment after its last. */
export class Standby implements ThreadClient {
  readonly id = ++clientsMade;
  readonly #reportDegraded = degradation('thread');
  /** Set while the thread knows this client. */
  #link: { readonly thread: RenewalThread; profile: ClientProfile } | undefined;
  #wasUsed = false;
  #isOff = false;
  #hasFailed = false;

  constructor(private readonly host: StandbyHost) {
    // The driver may have to fetch credentials, and a block can begin with the first grant.
    this.#canDescribe();
  }

  /** The thread's times would mean nothing on the clock of an application's test. */
  get isOn(): boolean {
    return !this.#isOff && !realTime.isFaked;
  }

  /** Whether it is on, knows how to connect, has never failed, and would renew for a whole lease. */
  get isDependable(): boolean {
    const { maxBlockMs, watchdogTimeoutMs } = this.host.settings;
    return (
      this.isOn &&
      !this.#hasFailed &&
      maxBlockMs >= watchdogTimeoutMs &&
      (this.#link !== undefined || this.#canDescribe())
    );
  }

  /** Whether a renewal from the thread may still reach Redis. */
  get isRenewing(): boolean {
    return this.#link?.thread.isRenewing === true;
  }

  /** Never throws. `undefined` if the thread cannot look after the lease. */
  open(lock: LockRef, holderId: string): LeaseRecord | undefined {
    if (!this.isOn) return undefined;
    this.#wasUsed = true;
    try {
      const link = this.#link ?? this.#connect(holderId.slice(0, holderId.indexOf(':') + 1));
      return link?.thread.table.open(link.profile, lock, holderId);
    } catch (cause) {
      this.#giveUp(cause);
      return undefined;
    }
  }

  /** Passes on what has changed, such as a password, since the thread cannot ask once it is needed. */
  review(): void {
    const link = this.#link;
    if (!link) return;
    if (!this.#wasUsed && !this.host.hasLeases() && !this.isRenewing) return this.#disconnect();
    this.#wasUsed = false;
    try {
      const profile = this.#profile(link.profile.holderPrefix);
      if (!profile || isDeepStrictEqual(profile, link.profile)) return;
      link.thread.post({ type: 'client', profile: (link.profile = profile) });
    } catch (cause) {
      this.#giveUp(cause);
    }
  }

  onFailure({ name, kind, message, isRefusal }: FailureReport): void {
    this.#hasFailed = true;
    topics.renewalFailed.publish({ name, kind, error: new Error(message) });
    if (isRefusal) this.#warn(message);
  }

  onCrash(cause: unknown): void {
    this.#link = undefined;
    this.#giveUp(cause);
  }

  close(): void {
    this.#isOff = true;
    this.#disconnect();
    RenewalThread.stopSoon();
  }

  #canDescribe(): boolean {
    try {
      return this.host.driver.describe?.() !== undefined;
    } catch {
      // It is reported if there is ever a lease to renew.
      return false;
    }
  }

  #connect(holderPrefix: string) {
    const profile = this.#profile(holderPrefix);
    if (!profile) return undefined;
    const thread = RenewalThread.get();
    this.#link = { thread, profile };
    thread.add(this);
    thread.post({ type: 'client', profile });
    return this.#link;
  }

  #disconnect(): void {
    this.#link?.thread.remove(this);
    this.#link = undefined;
  }

  #profile(holderPrefix: string): ClientProfile | undefined {
    const { driver, settings } = this.host;
    if (!driver.describe) throw new Error('the driver cannot describe its connection');
    const description = driver.describe();
    const [findings, keyPrefix] = [this.host.findings(), driver.keyPrefix ?? ''];
    return description && { id: this.id, holderPrefix, settings, keyPrefix, description, findings };
  }

  #giveUp(cause: unknown): void {
    this.#isOff = true;
    this.#disconnect();
    this.#warn((cause as Partial<Error> | undefined)?.message ?? String(cause));
  }

  #warn(why: string): void {
    this.#reportDegraded(
      `Locks cannot be renewed while the event loop is blocked (${why}), so a block that outlasts a lease loses them. ` +
        'Set the option maxBlockMs to 0 to accept this.',
    );
  }
}
