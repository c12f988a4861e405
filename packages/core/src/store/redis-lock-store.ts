import type { Clock } from '../base/clock';
import type { Description } from '../base/description';
import type { Driver } from '../base/driver';
import type { KindName } from '../base/events';
import type { Findings } from '../base/findings';
import { EMPTY } from '../base/maps';
import type { Settings } from '../base/options';
import type { Receiver } from '../base/receiver';
import type { ServerIdentity } from '../transport/failover/server-history';
import { Transport } from '../transport/transport';
import { RedisAcquisition } from './acquisition';
import { fence, raiseToken } from './fencing';
import { Inbox } from './inbox';
import { shapeOf } from './inspection';
import { RedisInspector } from './inspector';
import { KINDS } from './kinds';
import { type HeldLock, RedisLock } from './kinds/kind';
import { lockGroup } from './kinds/mutex';
import { findHolder } from './kinds/simple';
import { LateGrants } from './late-grants';
import type { AcquireRequest, Fenced, Gone, LockParameters, LockStore, Released, Renewed, Watch } from './lock-store';
import { OneTimeChanges } from './one-time-changes';
import { type Change, LockOperation } from './operation';
import { Releases } from './releases';
import { decodeRenewal, words } from './replies';
import { RedisTransfers } from './transfers';
import { RedisWaitStore } from './wait-records';
import { WitnessSweeper } from './witness-sweeper';

const NO_PARAMETERS: LockParameters = {};

/** What the renewal thread needs to open the same store. */
export interface RedisStoreDescription {
  readonly settings: Settings;
  /** The Redis client's own. */
  readonly keyPrefix: string;
  readonly connection: Description;
  readonly findings: Findings;
}

/** The store for one Redis deployment. It has every capability. */
export class RedisLockStore implements LockStore {
  readonly inspector: RedisInspector;
  readonly transfers: RedisTransfers;
  readonly latches: OneTimeChanges;
  readonly waits: RedisWaitStore;
  readonly isMetered: boolean;
  readonly #transport: Transport;
  readonly #inbox: Inbox;
  readonly #releases: Releases;
  readonly #sweeper: WitnessSweeper;
  /** Both prefixes: the Redis client's and the lock client's. */
  readonly #prefix: string;
  #onDoubt: (() => void) | undefined;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
    private readonly clock: Clock,
    /** For the renewal thread's store: what the main thread's has found out. */
    inherited?: Findings,
  ) {
    this.#prefix = (driver.keyPrefix ?? '') + settings.keyPrefix;
    this.isMetered = driver.isMetered === true;
    const onDoubt = () => {
      this.#inbox.doubtedAt = clock.now();
      this.#onDoubt?.();
    };
    const reportScript = shapeOf('').procedure.library;
    const transport = (this.#transport = new Transport(driver, settings, clock, reportScript, onDoubt, inherited));
    this.#inbox = new Inbox(transport.subscriptions);
    this.#releases = new Releases(transport, clock, new LateGrants(transport));
    this.#sweeper = new WitnessSweeper(transport, clock, this.#prefix);
    this.inspector = new RedisInspector(transport, this.#prefix);
    this.transfers = new RedisTransfers(transport, clock, this.#releases);
    this.latches = new OneTimeChanges(transport, clock);
    this.waits = new RedisWaitStore(transport, this.#prefix);
  }

  lockRef(name: string, kind: KindName, parameters = NO_PARAMETERS): RedisLock {
    return new RedisLock(name, this.#prefix + name, kind, KINDS[kind], parameters, this.driver);
  }

  acquire(lock: HeldLock, holderId: string, request: AcquireRequest): RedisAcquisition {
    return new RedisAcquisition(
      this.#transport,
      this.clock,
      this.#inbox,
      this.#releases,
      this.#sweeper,
      lock,
      holderId,
      request,
    );
  }

  renew(lock: HeldLock, holderId: string, count: number, leaseMs: number): Promise<Renewed | Gone> {
    const invocation = lock.traits.renew(lock, holderId, count, leaseMs);
    const isBackground = count === 0 && leaseMs === 0;
    const change: Change = { effect: 'renew', isDurable: leaseMs > 0, isBackground, holderId, leaseMs };
    const renewed = this.#transport.send(new LockOperation(lock, invocation, decodeRenewal, change));
    if (leaseMs > 0) this.#releases.lateGrants.renew(lock, holderId, leaseMs);
    return renewed;
  }

  release(lock: HeldLock, holderId: string, leaseEndsAt: number, receiver: Receiver<Released | Gone>): void {
    this.#releases.send(lock, holderId, lock.traits.release(lock, holderId, ''), leaseEndsAt, receiver);
  }

  watch(lock: RedisLock, onChange: () => void): Watch | undefined {
    const suffixes = lock.traits.placeType ? this.#inbox.queueSuffixes : EMPTY;
    return this.#transport.subscriptions?.subscribe(lock.channel, suffixes, lock.key, onChange);
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  force(lock: RedisLock): Promise<boolean> {
    return this.latches.force(lock);
  }

  /** It renews the holder by name, so that witnesses and replicas count as for that holder's own renewal. */
  async extendById(lock: HeldLock, id: string, leaseMs: number): Promise<boolean> {
    const [holderId] = await this.#transport.send(new LockOperation(lock, findHolder(lock.key, id, leaseMs), words));
    if (holderId === undefined) return false;
    const held = this.lockRef(lock.name, lock.kind, holderId === id ? NO_PARAMETERS : { id }) as HeldLock;
    return (await this.renew(held, holderId, 0, leaseMs)).status === 'renewed';
  }

  fence(lock: HeldLock, holderId: string): Promise<Fenced | Gone> {
    return fence(this.#transport, lock, holderId);
  }

  raiseToken(lock: HeldLock, holderId: string, token: number): Promise<Fenced | Gone> {
    return raiseToken(this.#transport, lock, holderId, token);
  }

  keepAlive(keepsAlive: boolean): void {
    this.#transport.keepAlive(keepsAlive);
  }

  identifyEachAnswer(): void {
    this.#transport.identifyEachAnswer();
  }

  pausesGrants(key: string): boolean {
    return this.#transport.pausesGrants(key);
  }

  serverOf(key: string): ServerIdentity | undefined {
    return this.#transport.serverOf(key);
  }

  describe(): RedisStoreDescription | undefined {
    const { driver, settings } = this;
    if (!driver.describe) throw new Error('the driver cannot describe its connection');
    const connection = driver.describe();
    const keyPrefix = driver.keyPrefix ?? '';
    return connection && { settings, keyPrefix, connection, findings: this.#transport.findings() };
  }

  onDoubt(listener: () => void): void {
    this.#onDoubt = listener;
  }

  forget(lock: HeldLock, holderId: string, afterMs: number): void {
    this.#releases.forget(lock, holderId, afterMs);
  }

  async idle(): Promise<void> {
    await this.#sweeper.lingering;
    return this.#transport.idle();
  }

  isWatched(lock: RedisLock): boolean {
    const { subscriptions } = this.#transport;
    return subscriptions?.isEmpty === false && subscriptions.has(lock.channel);
  }

  shareMaster(locks: readonly RedisLock[]): boolean {
    return !this.driver.masterOf || new Set(locks.map(({ key }) => this.driver.masterOf?.(key))).size === 1;
  }

  groupOf(locks: readonly RedisLock[]): RedisLock | undefined {
    const { name, key, kind } = locks[0] as RedisLock;
    this.#transport.expectManyKeys(key);
    if (!this.#transport.mayMixKeys) return undefined;
    return new RedisLock(name, key, kind, lockGroup, NO_PARAMETERS, this.driver, locks);
  }

  expectManyLocks({ key }: RedisLock): void {
    this.#transport.expectManyKeys(key);
  }
}
