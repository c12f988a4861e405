import { hostname } from 'node:os';
import { nanoid } from 'nanoid';
import { ClientClosedError, RedisUnavailableError } from './errors';
import type { Grant } from './holding/grant';
import { LockBid } from './holding/lock-bid';
import { enclosureOf, NestedRequest } from './holding/nesting';
import { Tenures } from './holding/tenures';
import type { Kind, Site } from './kinds/kind';
import { forgetReceipt } from './kinds/receipts';
import type { Position } from './ownership/frame';
import { followTasks } from './ownership/hooks';
import type { Driver } from './port';
import { Batcher } from './redis/batcher';
import { isRefusal } from './redis/failures';
import { type Address, companionKey } from './redis/keys';
import type { Operation } from './redis/script';
import type { Settings, Terms } from './settings';
import { entry } from './support/collections';
import { Scheduler } from './support/scheduler';
import { atMost, backoff, now, pause } from './support/time';
import { traceWait } from './telemetry';
import type { Bid } from './waiting/bid';
import { Hub } from './waiting/hub';
import { Lines } from './waiting/lines';

/** How long shutdown waits for releases and undos that are under way, whatever its grace. */
const DRAIN_MS = 500;

/** The machinery of one lock client. */
export class Engine {
  readonly redis: Batcher;
  /** Every renewal and every deadline of a hold. */
  readonly watchdog = new Scheduler(false);
  readonly tenures: Tenures;
  readonly lines: Lines;
  readonly #id = `${hostname().replaceAll(/[^\w.-]/g, '_')}/${process.pid}/${nanoid()}`;
  /** Both prefixes: the Redis client's and the lock client's. */
  readonly prefix: string;
  readonly #realms = new Map<string, object>();
  // A function, because a client made from a URL learns what the server is only when it connects.
  readonly #isSharded = () => this.driver.topology === 'cluster';
  // A queue calls a waiter by its number. A random start makes it rare for two clients' waiters to have the same.
  #lastField = 2 + Math.floor(Math.random() * 1e8);
  readonly #stopFollowingTasks = followTasks();
  #shutdown: Promise<void> | undefined;
  #isClosed = false;

  constructor(
    readonly driver: Driver,
    readonly settings: Settings,
  ) {
    this.prefix = driver.keyPrefix + settings.keyPrefix;
    this.redis = new Batcher(driver, settings);
    this.tenures = new Tenures(this);
    const hub = settings.wakeUp === 'pubsub' ? new Hub(driver, settings) : undefined;
    this.lines = new Lines(hub, (waiter) => this.tenures.reportIfStalled(waiter));
  }

  site(name: string): Site {
    return { name, key: this.prefix + name, isSharded: this.#isSharded };
  }

  /** Claims in one realm are about locks that re-enter each other. */
  realm(family: string): object {
    return entry(this.#realms, family, Object);
  }

  newField(): string {
    return `${this.#id}:${++this.#lastField}`;
  }

  /** Takes or re-enters a lock for the task that has `context`. Resolves with `null` if it stays busy. */
  acquire(kind: Kind, terms: Terms, context: Position): Promise<Grant | null> {
    // A re-entry is part of work that is under way, so it is allowed during shutdown's grace.
    const enclosure = enclosureOf(this, kind, context);
    return enclosure ? new NestedRequest(this, kind, terms, context).run(enclosure) : this.wait(new LockBid(this, kind, terms), terms);
  }

  /** Runs the acquire loop for a bid. */
  wait<Prize>(bid: Bid<Prize>, terms: Terms): Promise<Prize | null> {
    terms.signal?.throwIfAborted();
    this.assertOpen(bid.target);
    return traceWait(bid.target, terms.signal, this.lines.wait(bid, terms));
  }

  /** The same for a bid that is part of a running hold. During shutdown's grace it gets one attempt. */
  waitInsideHold<Prize>(bid: Bid<Prize>, terms: Terms): Promise<Prize | null> {
    return this.#shutdown ? this.lines.wait(bid, { ...terms, waitMs: 0 }) : this.wait(bid, terms);
  }

  /** Runs an operation that may be repeated freely. */
  async ask(address: Address, operation: Operation): Promise<unknown> {
    this.assertOpen(address);
    return this.redis.send(address.name, operation).reply;
  }

  /** Runs an operation that must take effect only once, and says whether it did. A receipt answers its resends. */
  async askOnce(address: Address, build: (receiptKey: string) => Operation, isDurable = false): Promise<boolean> {
    const receiptKey = companionKey(address.key, `receipt:${nanoid()}`);
    const request = this.redis.send(address.name, build(receiptKey), isDurable);
    const result = await request.reply;
    // After a resend, a copy may still be in the network, so the receipt is left to expire.
    if (!request.wasResent) {
      await atMost(DRAIN_MS, this.redis.send(address.name, forgetReceipt(address.key, receiptKey)).reply);
    }
    return Number(result) === 1;
  }

  /** Frees a lock whoever holds it, and says whether anybody did. */
  async force(kind: Kind): Promise<boolean> {
    this.assertOpen(kind);
    const own = this.tenures.of(kind.key);
    const wasHeld = await this.askOnce(kind, (receiptKey) => kind.force(receiptKey));
    // This client's own holders need not wait for their next renewal to hear of it.
    if (wasHeld) await Promise.allSettled(own.map((tenure) => tenure.keep(0, 0)));
    return wasHeld;
  }

  /** Removes a field that nobody holds, trying for as long as it could stay in Redis by itself. Never rejects. */
  async erase(kind: Kind, field: string, leaseMs: number): Promise<void> {
    const giveUpAt = now() + leaseMs;
    for (let tries = 0; !this.#isClosed; tries++) {
      const request = this.redis.send(kind.name, kind.release(field, false));
      try {
        await request.reply;
        return;
      } catch (error) {
        if (!(error instanceof RedisUnavailableError) || isRefusal(error.cause) || now() > giveUpAt) return;
        // Another copy would only queue up behind this one.
        if (request.isInFlight) await new Promise<void>((resolve) => (request.onLateReply = resolve));
        await pause(backoff(tries, 100, 5000));
      }
    }
  }

  assertOpen({ name }: Pick<Address, 'name'>): void {
    if (this.#shutdown) throw new ClientClosedError(name);
  }

  shutdown(graceMs: number): Promise<void> {
    // Closing runs the application's listeners, which must find the client closing already.
    this.#shutdown ??= Promise.resolve(graceMs).then((ms) => this.#close(ms));
    this.lines.close();
    return this.#shutdown;
  }

  async #close(graceMs: number): Promise<void> {
    this.lines.hub?.close();
    if (graceMs > 0) await atMost(graceMs, this.tenures.drained());
    this.tenures.loseAll('its client was shut down');
    this.watchdog.stop();
    await atMost(DRAIN_MS, this.redis.idle());
    this.#isClosed = true;
    this.redis.close();
    this.#stopFollowingTasks();
    await this.driver.close();
  }
}
