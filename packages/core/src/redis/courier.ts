import { ClientClosedError, type LockError } from '../errors';
import type { Driver } from '../port';
import type { Settings } from '../settings';
import { type Place, Queue } from '../support/queue';
import { type Charge, Scheduler } from '../support/scheduler';
import { backoff, now, pause } from '../support/time';
import { Call, type Outcome } from './call';
import {
  disconnectedError,
  isMidMigration,
  isTransient,
  messageOf,
  refusalError,
  shortfallError,
  silenceError,
} from './failures';
import type { Request } from './request';
import { Router } from './router';
import { verdictOf } from './script';
import { isWrite, SETTLE_MS } from './writer';

/** Requests for one script and one master. */
export type Batch = [Request, ...Request[]];

/** A batch that is under way. */
class Delivery implements Charge {
  dueAt = 0;
  heapIndex = -1;
  /** `undefined` once it is over. */
  place: Place<Delivery> | undefined;
  mayExtend = true;

  constructor(
    readonly batch: Batch,
    private readonly onSilence: (delivery: Delivery) => void,
  ) {}

  /** After a blocked event loop, timers run before sockets are read, and the answer may have been there all along. */
  attend(): void {
    setImmediate(this.onSilence, this);
  }
}

/** Gets each batch an answer, by resending if need be, or an error within `commandTimeoutMs`. */
export class Courier {
  readonly #router: Router;
  readonly #underWay = new Queue<Delivery>();
  readonly #deadlines = new Scheduler(true);
  readonly #onIdle: (() => void)[] = [];
  #isClosed = false;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
    private readonly onCrossSlot: () => void,
  ) {
    this.#router = new Router(driver, settings);
  }

  get isIdle(): boolean {
    return !this.#underWay.first;
  }

  deliver(batch: Batch): void {
    const delivery = new Delivery(batch, this.#onSilence);
    delivery.place = this.#underWay.push(delivery);
    this.#deadlines.schedule(delivery, now() + this.settings.commandTimeoutMs);
    this.#try(delivery, batch, 0);
  }

  async idle(): Promise<void> {
    if (!this.isIdle) await new Promise<void>((resolve) => this.#onIdle.push(resolve));
  }

  close(): void {
    this.#isClosed = true;
    for (const delivery of this.#underWay.peek()) this.#abandon(delivery, closedError);
    this.#deadlines.stop();
    this.#router.close();
  }

  #try(delivery: Delivery, requests: Batch, tries: number): void {
    if (this.#isClosed) return this.#abandon(delivery, closedError);
    if (this.driver.isClosed) return this.#abandon(delivery, ({ lockName }) => disconnectedError(lockName));
    const [{ procedure, key }] = requests;
    const call = new Call(
      procedure.script,
      key,
      requests,
      requests.some(isDurable),
      this.driver.topology === 'cluster',
    );
    call.isAlone = this.#underWay.first === delivery;
    for (const request of requests) request.isInFlight = true;
    this.#router.run(call).then(
      (outcome) => {
        settleAll(requests, outcome, call.wasResent);
        this.#goOn(delivery, requests, tries);
      },
      (failure: unknown) => {
        if (!isTransient(failure, this.driver.topology)) return this.#onRefusal(delivery, requests, failure);
        for (const request of requests) retry(request, failure);
        this.#goOn(delivery, requests, tries);
      },
    );
  }

  /** Sends what is still open again, after a pause. */
  #goOn(delivery: Delivery, requests: Batch, tries: number): void {
    if (requests.every(isSettled)) return this.#finish(delivery);
    void pause(backoff(tries, 10, 250)).then(() => {
      const [first, ...others] = requests.filter((request) => !request.isSettled);
      if (!first) return this.#finish(delivery);
      for (const request of [first, ...others]) request.sentAt = now();
      this.#try(delivery, [first, ...others], tries + 1);
    });
  }

  #onRefusal(delivery: Delivery, requests: Batch, failure: unknown): void {
    if (requests.every(({ key }) => key === requests[0].key)) {
      return this.#abandon(delivery, ({ lockName }) => refusalError(lockName, failure));
    }
    // One lock may be the cause, such as a key that the user has no right to. Alone, each gets its own answer.
    if (/slot/i.test(messageOf(failure))) this.onCrossSlot();
    for (const request of requests) if (!request.isSettled) this.deliver([request]);
    this.#finish(delivery);
  }

  readonly #onSilence = (delivery: Delivery): void => {
    if (!delivery.place) return;
    const { commandTimeoutMs, replicaTimeoutMs } = this.settings;
    const [{ key, madeAt }] = delivery.batch;
    if (delivery.mayExtend && this.#router.isHoldingUp(key)) {
      delivery.mayExtend = false;
      // Enough for the WAIT that is running, a settling failover, and then this batch's own WAIT.
      return this.#deadlines.schedule(delivery, now() + 2 * replicaTimeoutMs + SETTLE_MS);
    }
    this.driver.refresh(key, madeAt);
    this.#abandon(delivery, ({ lockName, lastFailure }) => silenceError(lockName, commandTimeoutMs, lastFailure));
  };

  #abandon(delivery: Delivery, error: (request: Request) => LockError): void {
    for (const request of delivery.batch) if (!request.isSettled) request.fail(error(request));
    this.#finish(delivery);
  }

  #finish(delivery: Delivery): void {
    if (delivery.place) this.#underWay.remove(delivery.place);
    delivery.place = undefined;
    this.#deadlines.forget(delivery);
    while (this.isIdle && this.#onIdle.length > 0) this.#onIdle.pop()?.();
  }
}

const closedError = ({ lockName }: Request) => new ClientClosedError(lockName);
const isDurable = (request: Request) => request.isDurable;
const isSettled = (request: Request) => request.isSettled;

function settleAll(requests: Request[], { results, shortfall }: Outcome, wasResent: boolean): void {
  requests.forEach((request, index) => {
    const result = results[index];
    request.isInFlight = false;
    request.wasResent ||= wasResent;
    if (verdictOf(result) === 'failed') {
      const message = String((result as unknown[])[1]);
      if (isMidMigration(message)) retry(request, message);
      else request.fail(refusalError(request.lockName, message));
    } else if (shortfall && request.isDurable && isWrite(result) && !request.isSettled) {
      request.fail(shortfallError(request.lockName, shortfall));
    } else request.succeed(result);
  });
}

function retry(request: Request, failure: unknown): void {
  request.isInFlight = false;
  // A request that was given up may have run all the same.
  if (request.isSettled) return request.onLateReply?.();
  request.wasResent = true;
  request.lastFailure = failure;
}
