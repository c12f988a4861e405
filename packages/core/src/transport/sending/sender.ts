import { backoff, nextTurn } from '../../base/clock';
import { ClientClosedError } from '../../base/errors';
import { Limiter } from '../../base/limiter';
import { Queue } from '../../base/queue';
import type { Connector } from '../connections/connector';
import { isTransient, mayBeAboutOneKey, messageOf, silenceError } from '../failures';
import type { Request } from '../request';
import { Call, type CallListener } from '../routing/call';
import type { Router } from '../routing/router';
import { Stopwatch } from '../stopwatch';
import { type Batch, Batcher } from './batcher';
import type { SingleServerProbe } from './single-server-probe';

const LONGEST_PAUSE_MS = 250;
/** Between the tries of a request whose caller has been told of its failure. */
const LONGEST_BACKGROUND_PAUSE_MS = 1000;
/** Redis gets through this many grants in a few tens of milliseconds, and a renewal waits no longer. */
const MOST_GRANTS = 4096;
/** Enough to keep up with renewals over a slow link, and too few for the wait behind them to look like silence. */
const MOST_OTHERS = 16_384;
/** A cluster's nodes may get new addresses at each restart. */
const MOST_MASTERS = 1024;

/** Limit what is under way to one master. A burst waits there and not in a socket, so that renewals can pass grants. */
type Limiters = Record<'grants' | 'others', Limiter<Request>>;

/** The one place that resends. It gets each request a result, or an error after `commandTimeoutMs` of silence. */
export class Sender implements CallListener {
  /** How many calls have had no outcome yet. */
  callsUnderWay = 0;
  /** The requests that callers are waiting for, oldest first. */
  readonly #awaited = new Queue<Request>();
  /** How many of those keep the process alive, and hold up `idle`. */
  #foregroundCount = 0;
  #mayKeepAlive = true;
  readonly #onIdle: (() => void)[] = [];
  readonly #stopwatch: Stopwatch;
  readonly #batcher: Batcher;
  readonly #limitersByMaster = new Map<string, Limiters>();

  constructor(
    private readonly connector: Connector,
    private readonly router: Router,
    private readonly probe: SingleServerProbe,
  ) {
    this.#stopwatch = new Stopwatch(connector.clock, connector.settings.commandTimeoutMs, () => this.#failOverdue());
    this.#batcher = new Batcher(this, probe);
  }

  /** Resolves when all but background requests have been answered, and so has all that the answers led to. */
  async idle(): Promise<void> {
    do {
      if (this.#foregroundCount > 0) await new Promise<void>((resolve) => this.#onIdle.push(resolve));
      await nextTurn();
    } while (this.#foregroundCount > 0);
  }

  keepAlive(mayKeepAlive: boolean): void {
    this.#mayKeepAlive = mayKeepAlive;
    this.#keepAlive();
  }

  start(request: Request): void {
    if (this.connector.isClosed) return request.fail(new ClientClosedError(request.lockName));
    request.stopwatch = this.#stopwatch;
    request.startedAt = request.silentSince = this.#stopwatch.start();
    if (!request.isBackground) this.#foregroundCount++;
    this.#keepAlive();
    request.node = this.#awaited.push(request);
    const address = this.connector.driver.masterOf?.(request.key) ?? '';
    const { grants, others } = this.#limitersByMaster.get(address) ?? this.#addLimiters(address);
    // An attempt must stay behind the release of its lock, so it first waits with the others if any of them waits.
    request.limiter = request.isGrant && others.waiting === 0 ? grants : others;
    request.limiter.add(request);
  }

  /** Sends a copy of each request that is still wanted. `earlierTries` is how often the batch has been tried. */
  send(batch: readonly Request[], earlierTries = 0): void {
    const route = this.router.routeFor((batch as Batch)[0].key);
    const pause = route.history?.grantPause;
    let requests = batch;
    if (pause || batch.some(isSettled)) requests = this.#select(batch, pause, earlierTries);
    const [first] = requests;
    if (!first) return;
    const call = new Call(first.script, first.key, requests, this);
    call.earlierTries = earlierTries;
    call.sentAt = this.connector.clock.now();
    for (const request of requests) {
      call.isDurable ||= request.isDurable;
      request.wasResent ||= request.sentAt > -Infinity;
      request.sentAt = call.sentAt;
      request.copiesInFlight++;
    }
    this.callsUnderWay++;
    route.run(call);
  }

  onOutcome(call: Call, objection: Error | undefined, grantPause?: Error): void {
    let index = 0;
    for (const request of call.requests) {
      request.endCopy(call);
      request.takeResult(call.results[index++], (request.isGrant && grantPause) || objection);
    }
    this.callsUnderWay--;
    this.#retry(call.requests, call.earlierTries, 'answered');
  }

  onFailure(call: Call, failure: unknown): void {
    const { requests } = call;
    for (const request of requests) request.endCopy(call);
    this.callsUnderWay--;
    if (isTransient(failure)) {
      for (const request of requests) request.lastFailure = failure;
      return this.#retry(requests, call.earlierTries, 'unanswered');
    }
    if (
      mayBeAboutOneKey(failure) &&
      requests.length > 1 &&
      requests.some(({ key, width }) => key !== call.key || width > 1)
    ) {
      // One lock may be the cause, such as a key that the user has no right to. Alone, each gets its own answer.
      if (/slot/i.test(messageOf(failure))) this.probe.stop();
      for (const request of requests) this.send([request]);
      return;
    }
    for (const request of requests) request.refuse(failure);
    this.#retry(requests, call.earlierTries, 'answered');
  }

  close(): void {
    for (const request of this.#awaited.toArray()) {
      request.fail(new ClientClosedError(request.lockName));
      this.#stopAwaiting(request);
    }
    this.#stopwatch.timer?.cancel();
  }

  /** The requests that can go now. Grants are tried again later if the master has paused them. */
  #select(batch: readonly Request[], pause: Error | undefined, earlierTries: number): readonly Request[] {
    const wanted = batch.filter((request) => this.#keep(request, 'unanswered'));
    if (!pause) return wanted;
    const grants = wanted.filter(({ isGrant }) => isGrant);
    for (const request of grants) request.lastFailure = pause;
    this.#retry(grants, earlierTries, 'unanswered');
    return wanted.filter(({ isGrant }) => !isGrant);
  }

  /** Sends what is still wanted again, after a pause. */
  #retry(requests: readonly Request[], earlierTries: number, outcome: 'answered' | 'unanswered'): void {
    let wanted: Request[] | undefined;
    for (const request of requests) if (this.#keep(request, outcome)) (wanted ??= []).push(request);
    if (!wanted) return;
    const pauseMs = backoff(earlierTries, 10, wanted.every(isSettled) ? LONGEST_BACKGROUND_PAUSE_MS : LONGEST_PAUSE_MS);
    this.connector.clock.setTimer(pauseMs, () => this.send(wanted, earlierTries + 1)).keepAlive(false);
  }

  /** Returns whether `request` is still to be sent. If not, it makes room for the next behind its limiter. */
  #keep(request: Request, outcome: 'answered' | 'unanswered'): boolean {
    if (!request.isSettled) return true;
    this.#stopAwaiting(request);
    const { clock, isClosed } = this.connector;
    if (request.persistsUntil > -Infinity && !isClosed && clock.now() < request.persistsUntil) return true;
    if (outcome === 'answered') request.limiter.advancedAt = this.#stopwatch.elapsedMs;
    request.limiter.done(request.width);
    return false;
  }

  #stopAwaiting(request: Request): void {
    if (!request.node) return;
    this.#awaited.remove(request.node);
    request.node = undefined;
    if (request.isBackground || --this.#foregroundCount > 0) return;
    this.#stopwatch.timer?.keepAlive(false);
    while (this.#onIdle.length > 0) this.#onIdle.pop()?.();
  }

  #failOverdue(): void {
    const timeoutMs = this.connector.settings.commandTimeoutMs;
    let node = this.#awaited.firstNode;
    while (node && node.item.startedAt + timeoutMs <= this.#stopwatch.elapsedMs) {
      const request = node.item;
      node = node.next;
      if (request.silentMs < timeoutMs) continue;
      request.extraMs ??= this.router.extraMsFor(request.key);
      if (request.silentMs < timeoutMs + request.extraMs) continue;
      request.fail(silenceError(request.lockName, request.silentMs, request.lastFailure));
      this.#stopAwaiting(request);
    }
    if (!this.#awaited.first) return;
    this.#stopwatch.start();
    this.#keepAlive();
  }

  #keepAlive(): void {
    this.#stopwatch.timer?.keepAlive(this.#mayKeepAlive && this.#foregroundCount > 0);
  }

  #addLimiters(address: string): Limiters {
    const admit = (request: Request) => {
      request.silentSince = Math.max(request.silentSince, request.limiter.advancedAt);
      request.isAdmitted = !request.isGrant || request.limiter === grants;
      if (request.isAdmitted) return this.#batcher.add(request);
      others.done(request.width);
      (request.limiter = grants).add(request);
    };
    const [grants, others] = [new Limiter(MOST_GRANTS, admit), new Limiter(MOST_OTHERS, admit)];
    // A limiter that is forgotten still runs to its end.
    if (this.#limitersByMaster.size === MOST_MASTERS) this.#limitersByMaster.clear();
    this.#limitersByMaster.set(address, { grants, others });
    return { grants, others };
  }
}

const isSettled = (request: Request) => request.isSettled;
