import { ClientClosedError, type LockError } from '../errors';
import type { Driver } from '../port';
import type { Settings } from '../settings';
import { afterSilence, backoff, now, pause } from '../support/time';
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
import { type Script, verdictOf } from './script';
import { isWrite, SETTLE_MS } from './writer';

/** Requests for one script and one master. */
export type Batch = [Request, ...Request[]];

/** Gets each batch an answer, by resending if need be, or an error within `commandTimeoutMs`. */
export class Courier {
  readonly #router: Router;
  readonly #underWay = new Map<Batch, () => void>();
  readonly #onIdle: (() => void)[] = [];
  #isClosed = false;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
    private readonly onCrossSlot: () => void,
  ) {
    this.#router = new Router(driver, settings);
  }

  async deliver(script: Script, batch: Batch): Promise<void> {
    this.#failAfterSilence(batch, this.settings.commandTimeoutMs, true);
    let open: Request[] = batch;
    for (let tries = 0; open[0]; tries++) {
      const { key } = open[0];
      if (this.#isClosed) failAll(open, ({ lockName }) => new ClientClosedError(lockName));
      else if (this.driver.isClosed) failAll(open, ({ lockName }) => disconnectedError(lockName));
      else {
        const call = new Call(script, key, open, open.some(isDurable), this.driver.topology === 'cluster');
        try {
          settleAll(open, await this.#router.run(call), call.wasResent);
        } catch (failure) {
          if (isTransient(failure, this.driver.topology)) for (const request of open) retry(request, failure);
          else await this.#refused(script, open, failure);
        }
      }
      if (open.every(isSettled)) break;
      await pause(backoff(tries, 10, 250));
      open = open.filter((request) => !request.isSettled);
      for (const request of open) request.sentAt = now();
    }
    this.#finish(batch);
  }

  get isIdle(): boolean {
    return this.#underWay.size === 0;
  }

  async idle(): Promise<void> {
    if (!this.isIdle) await new Promise<void>((resolve) => this.#onIdle.push(resolve));
  }

  close(): void {
    this.#isClosed = true;
    for (const batch of this.#underWay.keys()) this.#abandon(batch, ({ lockName }) => new ClientClosedError(lockName));
    this.#router.close();
  }

  async #refused(script: Script, requests: Request[], failure: unknown): Promise<void> {
    if (new Set(requests.map(({ key }) => key)).size === 1) {
      return failAll(requests, ({ lockName }) => refusalError(lockName, failure));
    }
    // One lock may be the cause, such as a key that the user has no right to. Alone, each gets its own answer.
    if (/slot/i.test(messageOf(failure))) this.onCrossSlot();
    await Promise.all(requests.map((request) => this.deliver(script, [request])));
  }

  #failAfterSilence(batch: Batch, ms: number, mayExtend: boolean): void {
    const { commandTimeoutMs, replicaTimeoutMs } = this.settings;
    const stopTimer = afterSilence(ms, () => {
      if (mayExtend && this.#router.isHoldingUp(batch[0].key)) {
        // Enough for the WAIT that is running, a settling failover, and then this batch's own WAIT.
        this.#failAfterSilence(batch, 2 * replicaTimeoutMs + SETTLE_MS, false);
      } else {
        this.driver.refresh(batch[0].key);
        this.#abandon(batch, ({ lockName, lastFailure }) => silenceError(lockName, commandTimeoutMs, lastFailure));
      }
    });
    this.#underWay.set(batch, stopTimer);
  }

  #abandon(batch: Batch, error: (request: Request) => LockError): void {
    failAll(batch, error);
    this.#finish(batch);
  }

  #finish(batch: Batch): void {
    this.#underWay.get(batch)?.();
    this.#underWay.delete(batch);
    while (this.isIdle && this.#onIdle.length > 0) this.#onIdle.pop()?.();
  }
}

const isDurable = (request: Request) => request.isDurable;
const isSettled = (request: Request) => request.isSettled;

function settleAll(requests: Request[], { results, shortfall }: Outcome, wasResent: boolean): void {
  requests.forEach((request, index) => {
    const result = results[index];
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
  // A request that was given up may have run all the same.
  if (request.isSettled) return request.onLateReply?.();
  request.wasResent = true;
  request.lastFailure = failure;
}

function failAll(requests: Request[], error: (request: Request) => LockError): void {
  for (const request of requests) if (!request.isSettled) request.fail(error(request));
}
