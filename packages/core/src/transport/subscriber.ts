import type { Socket } from '../base/driver';
import { Queue } from '../base/queue';
import type { Connection } from './connection';

/** Behind many more, the last would wait so long for its answer that the connection would pass for silent. */
const MOST_UNDER_WAY = 512;

/** The connection that has a client's subscriptions on one master. A burst of changes waits here, in order. */
export class Subscriber {
  readonly #backlog = new Queue<() => void>();
  #underWay = 0;

  constructor(
    readonly master: string,
    readonly connection: Connection,
  ) {}

  /** Calls `change` for each of the channels `names`. */
  change(names: readonly string[], change: (socket: Socket, name: string) => Promise<unknown>): Promise<unknown> {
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
