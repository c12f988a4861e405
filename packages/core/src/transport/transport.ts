import { type Clock, MAX_TIMER_MS } from '../base/clock';
import type { Driver, Topology } from '../base/driver';
import { degradation } from '../base/events';
import type { Findings } from '../base/findings';
import type { Settings } from '../base/options';
import { Deferred, type Receiver } from '../base/receiver';
import type { Connection } from './connections/connection';
import { Connector } from './connections/connector';
import type { ServerIdentity } from './failover/server-history';
import type { Eviction } from './failover/server-status';
import { isTransient, refusalError, silenceError } from './failures';
import type { Script } from './script';
import { Subscriptions } from './pubsub/subscriptions';
import type { Pending, Request } from './request';
import { Router } from './routing/router';
import { Sender } from './sending/sender';
import { SingleServerProbe } from './sending/single-server-probe';

const KEYS_PER_PAGE = '1000';

/** Gets operations to the master and their results back, through any fault. It knows nothing of what they mean. */
export class Transport {
  /** Whether scripts go through `Driver.send`, which may reconnect, or send a command again, without a sign. */
  readonly hidesBreaks: boolean;
  /** `undefined` if the client polls. */
  readonly subscriptions: Subscriptions | undefined;
  readonly #connector: Connector;
  readonly #router: Router;
  readonly #sender: Sender;
  readonly #probe: SingleServerProbe;

  constructor(
    private readonly driver: Driver,
    settings: Settings,
    private readonly clock: Clock,
    /** Any script, for its report. */
    reportScript: Script,
    /** Called when the server may no longer have what it had. */
    onDoubt: () => void,
    inherited?: Findings,
  ) {
    this.hidesBreaks = !driver.open && driver.topology !== 'embedded';
    const connector = (this.#connector = new Connector(driver, settings, clock));
    if (settings.wakeUp === 'pubsub' && driver.open) this.subscriptions = new Subscriptions(connector);
    else if (settings.wakeUp === 'pubsub')
      degradation('pubsub')('The driver cannot open a connection to subscribe on, so waiters poll.');
    const onNewMaster = () => {
      this.subscriptions?.reconnect();
      onDoubt();
    };
    this.#router = new Router(connector, onDoubt, onNewMaster, inherited?.masters);
    this.#probe = new SingleServerProbe(connector, reportScript, inherited);
    this.#sender = new Sender(connector, this.#router, this.#probe);
  }

  get topology(): Topology {
    return this.#connector.topology;
  }

  /** Whether one script may name the keys of different locks. */
  get mayMixKeys(): boolean {
    return this.#probe.isSingleServer;
  }

  get evicts(): Eviction {
    return this.#router.evicts;
  }

  findings(): Findings {
    return { masters: this.#router.knownMasters(), isSingleServer: this.#probe.isSingleServer };
  }

  /**
   * Whether, by the latest report, a write on `key`'s master counts with no further check: it needs no witness and no
   * replica, grants are not paused, and the connection that brought the report is still open.
   */
  grantsStandAlone(key: string): boolean {
    return this.#router.evicts === 'none' && this.#router.routeFor(key).standsAlone;
  }

  /** Whether requests that have had no answer keep the process alive, as they do at first. */
  keepAlive(keepsAlive: boolean): void {
    this.#sender.keepAlive(keepsAlive);
  }

  /** Makes {@link serverOf} exact for each durable call, also where a driver may reconnect without a sign. */
  identifyEachAnswer(): void {
    this.#connector.reportsAlways = this.hidesBreaks;
  }

  pausesGrants(key: string): boolean {
    return this.#router.routeFor(key).history?.grantPause !== undefined;
  }

  serverOf(key: string): ServerIdentity | undefined {
    return this.#router.routeFor(key).history?.identity;
  }

  /** With `persistsUntil`, it is sent again until it lands or that time has come, even after the caller was told. */
  send<Result>(request: Request<Result>, persistsUntil?: number): Promise<Result> {
    const outcome = new Deferred<Result>();
    this.start(request, outcome, persistsUntil);
    return outcome.promise;
  }

  /** The same for a caller that follows the request on its way. */
  start<Result>(request: Request<Result>, receiver: Receiver<Result>, persistsUntil = -Infinity): Pending {
    request.receiver = receiver;
    request.persistsUntil = persistsUntil;
    this.#sender.start(request);
    return request;
  }

  /** Says that operations on many keys are to come, so that it pays to find out whether they can share calls. */
  expectManyKeys(key: string): void {
    this.#probe.start(key);
  }

  masters(): string[] {
    return this.#connector.masters();
  }

  /** A connection of the caller's own, which it must close. */
  connectTo(master: string): Connection {
    return this.#connector.toMaster(master);
  }

  /** The keys that match a glob, on every master, a page at a time. The client must be connected. */
  async *scan(match: string, lockName: string): AsyncGenerator<string[]> {
    for (const master of this.#connector.masters()) {
      // Not on the connection for scripts, because a proxy may hang up on SCAN.
      const connection = this.#connector.toMaster(master);
      try {
        let cursor = '0';
        do {
          const since = this.clock.now();
          // The library's sockets do not keep the process alive, so a timer does.
          const timer = this.clock.setTimer(MAX_TIMER_MS, () => {});
          const page = await connection
            .send(['scan', cursor, 'MATCH', match, 'COUNT', KEYS_PER_PAGE])
            .finally(() => timer.cancel())
            .catch((failure) => {
              throw isTransient(failure)
                ? silenceError(lockName, this.clock.now() - since, failure)
                : refusalError(lockName, failure);
            });
          const [next, keys] = page as [unknown, string[]];
          cursor = String(next);
          yield keys;
        } while (cursor !== '0');
      } finally {
        connection.close();
      }
    }
  }

  /** Resolves when all but background requests have been answered, and so has all that the answers led to. */
  idle(): Promise<void> {
    return this.#sender.idle();
  }

  async close(): Promise<void> {
    this.subscriptions?.close();
    this.#sender.close();
    this.#connector.close();
    await this.driver.close?.();
  }
}
