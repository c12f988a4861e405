import type { Socket } from '../base/driver';
import { Queue } from '../base/queue';
import type { Connection } from './connection';

/** Behind many more, the last would wait so long for its answer that the connection would pass for silent. */
const MOST_UNDER_WAY = 512;

type Change = (socket: Socket, name: string) => Promise<unknown>;

/** The connection that has a client's subscriptions on one master. A burst of changes waits here, in order. */
export class Subscriber {
  readonly #backlog = new Queue<() => void>();
  /** By channel: the latest change, until it has ended. */
  readonly #changing = new Map<string, Promise<unknown>>();
  #underWay = 0;

  constructor(
    readonly master: string,
    readonly connection: Connection,
  ) {}

  /**
   * Calls `change` for each of `names`, which belong to `channel`, once its earlier changes have ended. node-redis may
   * ignore a subscription while the channel's unsubscription is unanswered, and yet report success.
   */
  change(channel: string, names: readonly string[], change: Change): Promise<unknown> {
    const send = () => this.#send(names, change);
    const changed = this.#changing.get(channel)?.then(send, send) ?? send();
    const forget = () => this.#changing.get(channel) === changed && this.#changing.delete(channel);
    this.#changing.set(channel, changed);
    changed.then(forget, forget);
    return changed;
  }

  #send(names: readonly string[], change: Change): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const start = () =>
        void this.connection
          .use((socket) => Promise.all(names.map((name) => change(socket, name))))
          .then(resolve, reject)
          .then(this.#startNext);
      if (this.#underWay++ < MOST_UNDER_WAY) start();
      else this.#backlog.push(start);
    });
  }

  readonly #startNext = (): void => {
    this.#underWay--;
    this.#backlog.shift()?.();
  };
}
