import { backoff, type Timer } from '../base/clock';
import type { Driver } from '../base/driver';
import { degradation } from '../base/events';
import { getOrCreate, MultiMap } from '../base/maps';
import type { Connection, Connector } from './connection';
import { harmless, isRefusal, messageOf } from './failures';

/** A channel outlives its last waiter by this much, in case another is about to come. */
const LINGER_MS = 25;
const FAILURES_THAT_MEAN_NO = 3;

/** One listener's interest in a channel. */
export interface Subscription {
  /** Whether messages are being delivered. */
  readonly isLive: boolean;
  /** Listens for `topic`, subscribing if need be. Returns `isLive`. */
  listen(topic: string): boolean;
  stop(): void;
}

export interface ChannelListener {
  readonly onMessage: () => void;
  /** Messages may have been missed. */
  readonly onGap: () => void;
}

interface Channel {
  readonly name: string;
  readonly key: string;
  readonly byTopic: MultiMap<string, ChannelListener>;
  state: 'none' | 'pending' | 'live' | 'refused';
  subscriber: Subscriber | undefined;
}

interface Subscriber {
  readonly master: string;
  readonly connection: Connection;
}

/**
 * All subscriptions of one client, on one connection per master. It has no retry loop: a waiter that cannot hear
 * polls, and each poll asks to listen again.
 */
export class Subscriptions {
  readonly #channels = new Map<string, Channel>();
  readonly #subscribers = new Map<string, Subscriber>();
  readonly #failures = new Map<string, { count: number; retryAt: number }>();
  readonly #unwanted = new Set<Channel>();
  readonly #degraded = degradation('pubsub');
  #sweeper: Timer | undefined;
  #lacksSharding = false;

  constructor(
    private readonly driver: Driver,
    private readonly connector: Connector,
  ) {}

  /** `key` is one in the channel's slot. */
  subscribe(name: string, key: string, listener: ChannelListener): Subscription {
    const create = (): Channel => ({ name, key, byTopic: new MultiMap(), state: 'none', subscriber: undefined });
    const channel = getOrCreate(this.#channels, name, create);
    let current = '';
    channel.byTopic.add(current, listener);
    // A message may have come between the waiter's attempt and now.
    if (channel.state === 'live') void Promise.resolve().then(listener.onGap);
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
        this.#sweeper ??= this.connector.clock.setTimer(LINGER_MS, this.#sweep).keepAlive(false);
      },
    };
  }

  /** The subscribers may have stayed with an old master. */
  reconnect(): void {
    for (const subscriber of this.#subscribers.values()) this.#drop(subscriber);
  }

  close(): void {
    this.#sweeper?.cancel();
    this.#channels.clear();
    const subscribers = [...this.#subscribers.values()];
    this.#subscribers.clear();
    for (const { connection } of subscribers) connection.close();
  }

  get #isSharded(): boolean {
    return this.driver.topology === 'cluster' && !this.#lacksSharding;
  }

  #maintain(channel: Channel): void {
    const master = this.driver.masterOf(channel.key);
    // When a slot moves, the server drops its sharded subscriptions, and not every client says so.
    if (channel.subscriber && channel.subscriber.master !== master) this.#unsubscribe(channel);
    if (channel.state !== 'none' || this.connector.clock.now() < (this.#failures.get(master)?.retryAt ?? 0)) return;
    const subscriber = getOrCreate(this.#subscribers, master, () => this.#connect(master));
    void this.#subscribe(channel, subscriber);
  }

  #connect(master: string): Subscriber {
    const connection = this.connector.connect(master, {
      onMessage: (name, message) => {
        // Redisson sends 0 and 1. A greater number calls one waiter.
        const topic = Number(message) > 1 ? message : '';
        for (const { onMessage } of this.#channels.get(name)?.byTopic.get(topic) ?? []) onMessage();
      },
      onBreak: (cause) => this.#onBreak(master, cause),
    });
    return { master, connection };
  }

  async #subscribe(channel: Channel, subscriber: Subscriber): Promise<void> {
    const sharded = this.#isSharded;
    channel.subscriber = subscriber;
    channel.state = 'pending';
    try {
      await subscriber.connection.use((socket) => socket.subscribe(channel.name, sharded));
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
    const connection = channel.subscriber?.connection;
    const sharded = this.#isSharded;
    channel.subscriber = undefined;
    channel.state = 'none';
    // It fails only if the slot has moved or the connection is down, and then the subscription is gone too.
    connection?.use((socket) => socket.unsubscribe(channel.name, sharded)).catch(() => {});
  }

  #onBreak(master: string, cause: unknown): void {
    const subscriber = this.#subscribers.get(master);
    if (!subscriber) return;
    const count = (this.#failures.get(master)?.count ?? 0) + 1;
    const retryAt = count === 1 ? 0 : this.connector.clock.now() + backoff(count, 50, 10_000);
    this.#failures.set(master, { count, retryAt });
    if (count === FAILURES_THAT_MEAN_NO) this.#degrade(cause);
    this.#drop(subscriber);
  }

  #drop(subscriber: Subscriber): void {
    this.#subscribers.delete(subscriber.master);
    subscriber.connection.close();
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
