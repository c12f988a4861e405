import { degradation } from '../base/events';
import type { KnownMaster } from '../base/findings';
import type { Settings } from '../base/options';
import { forward, type Receiver } from '../base/receiver';
import type { Call, Outcome } from './call';
import type { Connector } from './connection';
import { FinalFailure, isRedirection, isRefusal, messageOf, noWait } from './failures';
import { Master, type MasterHost } from './master';
import { AWAIT_VOUCH_MS } from './master-check';
import type { Port } from './port';
import type { Route } from './retrying-sender';
import type { ServerDetails } from './server-status';

const MOST_OLD_MASTERS = 16;

export interface RouterListener {
  /** The server may have lost what it held: a connection has broken, or it has begun to evict. */
  onDoubt(): void;
  onNewMaster(): void;
}

/** Sends each call to the master of its key. */
export class Router implements Route {
  readonly #masters = new Map<string, Master>();
  readonly #host: MasterHost;
  readonly #reportEviction = degradation('eviction');
  /** The worst that any master has reported. It never falls, so that every witness is removed again. */
  #evicts: ServerDetails['evicts'] = 'none';
  #isClosed = false;

  constructor(
    private readonly driver: Port,
    private readonly settings: Settings,
    connector: Connector,
    private readonly listener: RouterListener,
    inherited?: readonly KnownMaster[],
  ) {
    const reportUnconfirmed = degradation('replicas');
    this.#host = {
      driver,
      settings,
      connector,
      inherited,
      mayEvict: () => this.#evicts !== 'none',
      onEviction: (evicts) => this.#onEviction(evicts),
      findMaster: (id) => [...this.#masters.values()].find(({ status }) => status?.replicationId === id)?.status,
      onBreak: () => listener.onDoubt(),
      onNewMaster: () => listener.onNewMaster(),
      onUnconfirmed: (why, remedy) =>
        reportUnconfirmed(
          `${why}, so locks are granted without waiting for a replica, and a failover could lose one. ` +
            `${remedy}, or set the option replicas to 0 to accept this.`,
        ),
    };
    driver.onBreak(() => {
      for (const master of this.#masters.values()) master.onSharedBreak();
      listener.onDoubt();
    });
  }

  get evicts(): ServerDetails['evicts'] {
    return this.#evicts;
  }

  knownMasters(): KnownMaster[] {
    return Array.from(this.#masters.values(), ({ known }) => known);
  }

  run(call: Call, now: number, receiver: Receiver<Outcome>): void {
    const { driver } = this;
    if (driver.isClosed) return forward(Promise.reject(new FinalFailure('its Redis client is closed')), receiver);
    if (driver.topology === 'embedded') return forward(this.#runEmbedded(call), receiver);
    const master = this.#masters.get(driver.masterOf(call.key));
    const routed = new RoutedCall(this, call, receiver);
    if (master && !master.isUnknown) master.run(call, now, routed);
    else this.#introduceAndRun(call, routed).catch((failure: unknown) => routed.reject(failure));
  }

  /** Follows an ASK. Any other failure goes to `receiver`. */
  onFailure(call: Call, failure: unknown, receiver: Receiver<Outcome>): void {
    const { driver } = this;
    if (isRedirection(failure) && driver.topology !== 'cluster')
      return receiver.reject(new FinalFailure(messageOf(failure)));
    const importer = /^ASK \d+ (\S+)/.exec(messageOf(failure))?.[1];
    if (importer !== undefined && !this.#isClosed)
      return this.#masterAt(importer).run(call.forImportingMaster(), this.#host.connector.clock.now(), receiver);
    if (!isRefusal(failure)) driver.refresh(call.key);
    receiver.reject(failure);
  }

  grantPause(key: string): Error | undefined {
    return this.#masters.get(this.driver.masterOf(key))?.grantPause;
  }

  grantsStandAlone(key: string): boolean {
    if (this.driver.topology === 'embedded') return !this.#wantsReplicas;
    return this.#evicts === 'none' && this.#masters.get(this.driver.masterOf(key))?.standsAlone === true;
  }

  holdUpMs(key: string): number {
    const isHoldingUp = this.#masters.get(this.driver.masterOf(key))?.isHoldingUp;
    // Enough for the WAIT that is running, a failover that is settling, and then the call's own WAIT.
    return isHoldingUp ? 2 * this.settings.replicaTimeoutMs + AWAIT_VOUCH_MS : 0;
  }

  close(): void {
    this.#isClosed = true;
    for (const master of this.#masters.values()) master.close();
  }

  get #wantsReplicas(): boolean {
    return this.settings.replicas !== 'auto' && this.settings.replicas > 0;
  }

  async #introduceAndRun(call: Call, receiver: Receiver<Outcome>): Promise<void> {
    for (;;) {
      // A cluster client may learn its slots only now, and then there is another master to ask.
      const master = this.#masterAt(this.driver.masterOf(call.key));
      if (!master.isUnknown) return master.run(call, this.#host.connector.clock.now(), receiver);
      await master.introduce(call);
    }
  }

  async #runEmbedded(call: Call): Promise<Outcome> {
    const reply = await call.run(this.driver, { isCluster: false, mayEvict: false, knownReplicationId: undefined });
    return this.#wantsReplicas ? { ...reply, objection: noWait() } : reply;
  }

  #masterAt(address: string): Master {
    let master = this.#masters.get(address);
    if (master) return master;
    if (this.#isClosed) throw new Error('The lock client is closed');
    this.#forgetOldMasters();
    this.#masters.set(address, (master = new Master(this.#host, address)));
    return master;
  }

  /** A cluster's nodes may get new addresses at each restart. The latest few are kept, to recognise their successors. */
  #forgetOldMasters(): void {
    if (this.#masters.size < MOST_OLD_MASTERS) return;
    const current = new Set(this.driver.masters());
    const old = [...this.#masters].filter(([address]) => !current.has(address));
    for (const [address, master] of old.slice(0, -MOST_OLD_MASTERS)) {
      master.close();
      this.#masters.delete(address);
    }
  }

  #onEviction(evicts: ServerDetails['evicts']): void {
    if (evicts === 'none' || evicts === this.#evicts || this.#evicts === 'any') return;
    this.#evicts = evicts;
    this.listener.onDoubt();
    if (evicts !== 'any') return;
    this.#reportEviction(
      'Redis may evict any key, so a lock can vanish while it is held. Holders check every second. ' +
        'Set maxmemory-policy to noeviction or to a volatile policy.',
    );
  }
}

class RoutedCall implements Receiver<Outcome> {
  constructor(
    private readonly router: Router,
    private readonly call: Call,
    private readonly receiver: Receiver<Outcome>,
  ) {}

  resolve(outcome: Outcome): void {
    // The call's own report may be the first to say that the server evicts.
    const isSafe = this.router.evicts === 'none' || this.call.hasWitnesses;
    this.receiver.resolve(isSafe ? outcome : { ...outcome, objection: new Error('it has no witness') });
  }

  reject(failure: unknown): void {
    this.router.onFailure(this.call, failure, this.receiver);
  }
}
