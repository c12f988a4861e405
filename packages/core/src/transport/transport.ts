import { type Clock, nextTurn } from '../base/clock';
import type { Driver } from '../base/driver';
import { degradation } from '../base/events';
import type { Findings } from '../base/findings';
import type { Settings } from '../base/options';
import { Deferred, type Receiver } from '../base/receiver';
import { Batcher } from './batcher';
import { Connector } from './connection';
import { isTransient, messageOf, refusalError, silenceError } from './failures';
import type { Operation, Script } from './operation';
import { Port } from './port';
import { type Pending, Request } from './request';
import { RetryingSender } from './retrying-sender';
import { Router } from './router';
import type { ServerDetails } from './server-status';
import { SingleServerProbe } from './single-server-probe';
import { Subscriptions } from './subscriptions';
import { Throttle } from './throttle';

const KEYS_PER_PAGE = '1000';

/** Gets operations to the master and their results back, through any fault. It knows nothing of what they mean. */
export class Transport {
  readonly driver: Port;
  /** `undefined` if the client polls. */
  readonly subscriptions: Subscriptions | undefined;
  readonly #connector: Connector;
  readonly #router: Router;
  readonly #sender: RetryingSender;
  readonly #probe: SingleServerProbe;
  readonly #batcher: Batcher;
  readonly #throttle: Throttle;

  constructor(
    given: Driver,
    settings: Settings,
    private readonly clock: Clock,
    /** Any script, for its report. */
    reportScript: Script,
    /** Called when the server may no longer have what it had. */
    onDoubt: () => void,
    inherited?: Findings,
  ) {
    const driver = (this.driver = new Port(given));
    this.#connector = new Connector(driver, settings, clock);
    this.subscriptions = subscriptionsFor(driver, settings, this.#connector);
    const onNewMaster = () => {
      this.subscriptions?.reconnect();
      onDoubt();
    };
    this.#router = new Router(driver, settings, this.#connector, { onDoubt, onNewMaster }, inherited?.masters);
    this.#probe = new SingleServerProbe(driver, this.#connector, reportScript, inherited?.isSingleServer);
    this.#sender = new RetryingSender(this.#router, clock, settings.commandTimeoutMs, (failure) => {
      if (/slot/i.test(messageOf(failure))) this.#probe.stop();
    });
    this.#batcher = new Batcher(this.#sender, this.#probe);
    this.#throttle = new Throttle(driver, {
      clock,
      sender: this.#sender,
      send: (request) => this.#batcher.add(request),
    });
  }

  get evicts(): ServerDetails['evicts'] {
    return this.#router.evicts;
  }

  findings(): Findings {
    return { masters: this.#router.knownMasters(), isSingleServer: this.#probe.isSingleServer };
  }

  /**
   * Whether, by the latest report, a write on `key`'s master counts with no further check: it needs no witness and no
   * replica, grants are not paused, and the application's connection is known to lead there.
   */
  grantsStandAlone(key: string): boolean {
    return this.#router.grantsStandAlone(key);
  }

  /** With `persistsUntil`, it is sent again until it lands or that time has come, even after the caller was told. */
  send<Result>(operation: Operation<Result>, persistsUntil?: number): Promise<Result> {
    const outcome = new Deferred<Result>();
    this.start(operation, outcome, persistsUntil);
    return outcome.promise;
  }

  /** The same for a caller that follows the request on its way. */
  start<Result>(operation: Operation<Result>, receiver: Receiver<Result>, persistsUntil?: number): Pending {
    const request = new Request(operation, receiver, persistsUntil);
    this.#throttle.add(request as Request);
    return request;
  }

  /** Says that operations on many keys are to come, so that it pays to find out whether they can share calls. */
  expectManyKeys(key: string): void {
    this.#probe.start(key);
  }

  /** The keys that match a glob, on every master, a page at a time. The client must be connected. */
  async *scan(match: string, lockName: string): AsyncGenerator<string[]> {
    for (const master of this.driver.masters()) {
      // A connection of its own pins the cursor to one server, and spares the application a proxy that hangs up.
      const connection = this.#connector.connect(master);
      try {
        let cursor = '0';
        do {
          const since = this.clock.now();
          const page = await connection
            .send(['scan', cursor, 'MATCH', match, 'COUNT', KEYS_PER_PAGE])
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

  /** Resolves when all that was sent has been answered, and so has all that the answers led to. */
  async idle(): Promise<void> {
    do {
      await this.#sender.idle();
      await nextTurn();
    } while (!this.#batcher.isEmpty || !this.#sender.isIdle);
  }

  async close(): Promise<void> {
    this.subscriptions?.close();
    this.#probe.stop();
    this.#throttle.close();
    this.#sender.close();
    this.#router.close();
    this.#connector.close();
    await this.driver.close();
  }
}

function subscriptionsFor(driver: Port, { wakeUp }: Settings, connector: Connector): Subscriptions | undefined {
  if (wakeUp !== 'pubsub') return undefined;
  if (driver.canOpen) return new Subscriptions(driver, connector);
  degradation('pubsub')('The driver cannot open a connection to subscribe on, so waiters poll.');
  return undefined;
}
