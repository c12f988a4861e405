import type { Driver } from '../port';
import { harmless, isRefusal, messageOf } from '../redis/failures';
import { Link } from '../redis/link';
import type { Settings } from '../settings';
import { entry, MultiMap } from '../support/collections';
import { backoff, now } from '../support/time';
import { degradation } from '../telemetry';
import type { Target } from './bid';

/** A channel outlives its last waiter by this much, in case another is about to come. */
const LINGER_MS = 25;
const FAILURES_THAT_MEAN_NO = 3;

/** One line's interest in a channel. */
export interface Watch {
  /** Whether messages are being delivered. */
  readonly isLive: boolean;
  /** Listens for `topic`, subscribing if need be. Returns `isLive`. */
  listen(topic: string): boolean;
  stop(): void;
}

interface Listener {
  readonly onMessage: () => void;
  /** Messages may have been missed. */
  readonly onGap: () => void;
}

interface Channel {
  readonly name: string;
  readonly key: string;
  readonly byTopic: MultiMap<string, Listener>;
  state: 'none' | 'pending' | 'live' | 'refused';
  subscriber: Subscriber | undefined;
}

interface Subscriber {
  readonly master: string;
  readonly link: Link;
}

/**
 * All subscriptions of one client, on one connection per master. It has no retry loop: a line that cannot hear
 * polls, and each poll asks the hub again.
 */
export class Hub {
  readonly #channels = new Map<string, Channel>();
  readonly #subscribers = new Map<string, Subscriber>();
  readonly #failures = new Map<string, { count: number; retryAt: number }>();
  readonly #unwanted = new Set<Channel>();
  readonly #degraded = degradation('pubsub');
  #sweeper: NodeJS.Timeout | undefined;
  #lacksSharding = false;

  constructor(
    private readonly driver: Driver,
    private readonly settings: Settings,
  ) {}

  watch({ channel: name, key }: Target, onMessage: () => void, onGap: () => void): Watch {
    const create = (): Channel => ({ name, key, byTopic: new MultiMap(), state: 'none', subscriber: undefined });
    const channel = entry(this.#channels, name, create);
    const listener = { onMessage, onGap };
    let current = '';
    channel.byTopic.add(current, listener);
    // A message may have come between the line's attempt and now.
    if (channel.state === 'live') queueMicrotask(onGap);
    return {
      get isLive() {
        return channel.state === 'live';
      },
      listen: (topic) => {
        if (topic !== current) {
          channel.byTopic.delete(current, listener);
          channel.byTopic.add((current = topic), listener);
        }
        this.#maintain(channel);
        return channel.state === 'live';
      },
      stop: () => {
        channel.byTopic.delete(current, listener);
        if (!channel.byTopic.isEmpty) return;
        this.#unwanted.add(channel);
        this.#sweeper ??= setTimeout(this.#sweep, LINGER_MS).unref();
      },
    };
  }

  close(): void {
    clearTimeout(this.#sweeper);
    this.#channels.clear();
    const subscribers = [...this.#subscribers.values()];
    this.#subscribers.clear();
    for (const { link } of subscribers) link.close();
  }

  get #isSharded(): boolean {
    return this.driver.topology === 'cluster' && !this.#lacksSharding;
  }

  #maintain(channel: Channel): void {
    const master = this.driver.masterOf(channel.key);
    // When a slot moves, the server drops its sharded subscriptions, and not every client says so.
    if (channel.subscriber && channel.subscriber.master !== master) this.#unsubscribe(channel);
    if (channel.state !== 'none' || now() < (this.#failures.get(master)?.retryAt ?? 0)) return;
    const subscriber = entry(this.#subscribers, master, () => this.#connect(master));
    void this.#subscribe(channel, subscriber);
  }

  #connect(master: string): Subscriber {
    const link = new Link(this.driver, this.settings, master, {
      onMessage: (name, message) => {
        // Redisson sends 0 and 1. A greater number calls one waiter.
        const topic = Number(message) > 1 ? message : '';
        for (const { onMessage } of this.#channels.get(name)?.byTopic.get(topic) ?? []) onMessage();
      },
      onClose: (cause) => this.#onClose(master, cause),
    });
    return { master, link };
  }

  async #subscribe(channel: Channel, subscriber: Subscriber): Promise<void> {
    const sharded = this.#isSharded;
    channel.subscriber = subscriber;
    channel.state = 'pending';
    try {
      await subscriber.link.use((socket) => socket.subscribe(channel.name, sharded));
      this.#failures.delete(subscriber.master);
      if (channel.subscriber === subscriber) this.#enter(channel, 'live');
    } catch (failure) {
      if (channel.subscriber !== subscriber) return;
      channel.subscriber = undefined;
      const isTooOld = sharded && /unknown command/i.test(messageOf(failure));
      this.#lacksSharding ||= isTooOld;
      channel.state = isRefusal(failure) && !isTooOld ? 'refused' : 'none';
      if (channel.state === 'refused') this.#degrade(failure);
    }
  }

  #unsubscribe(channel: Channel): void {
    const link = channel.subscriber?.link;
    const sharded = this.#isSharded;
    channel.subscriber = undefined;
    channel.state = 'none';
    // It fails only if the slot has moved or the link is down, and then the subscription is gone too.
    link?.use((socket) => socket.unsubscribe(channel.name, sharded)).catch(() => {});
  }

  #onClose(master: string, cause: unknown): void {
    const subscriber = this.#subscribers.get(master);
    if (!this.#subscribers.delete(master)) return;
    const count = (this.#failures.get(master)?.count ?? 0) + 1;
    this.#failures.set(master, { count, retryAt: count === 1 ? 0 : now() + backoff(count, 50, 10_000) });
    if (count === FAILURES_THAT_MEAN_NO) this.#degrade(cause);
    for (const channel of this.#channels.values()) {
      if (channel.subscriber !== subscriber) continue;
      channel.subscriber = undefined;
      this.#enter(channel, 'none');
    }
  }

  #enter(channel: Channel, state: 'live' | 'none'): void {
    channel.state = state;
    for (const { onGap } of channel.byTopic.values()) onGap();
  }

  readonly #sweep = () => {
    this.#sweeper = undefined;
    for (const channel of this.#unwanted) {
      if (!channel.byTopic.isEmpty) continue;
      this.#channels.delete(channel.name);
      this.#unsubscribe(channel);
    }
    this.#unwanted.clear();
  };

  #degrade(cause: unknown): void {
    this.#degraded(`Subscribing failed (${harmless(cause).message}), so waiters poll until it works.`);
  }
}
