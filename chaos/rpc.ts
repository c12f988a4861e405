/** A child process, or `process` in the child. */
export interface Channel extends NodeJS.EventEmitter {
  readonly connected: boolean;
  send?(message: object, callback: () => void): unknown;
}

type Method = (...args: never[]) => unknown;
type Methods<Api> = Record<keyof Api, Method>;
export type ResultOf<M extends Method> = Promise<Awaited<ReturnType<M>> | undefined>;

type Message<Api> = { id?: number; method: keyof Api; args: never[] } | { id: number; result?: unknown };

/** Calls between the main process and a worker, over Node's IPC channel. No fault touches that channel. */
export class Rpc<Local extends Methods<Local>, Remote extends Methods<Remote>> {
  readonly #channel: Channel;
  readonly #unanswered = new Map<number, (result: unknown) => void>();
  #lastId = 0;

  /** `methods` are what the other side may call. */
  constructor(channel: Channel, methods: Local) {
    this.#channel = channel;
    channel.on('message', (message: Message<Local>) => void this.#receive(message, methods));
    channel.once('disconnect', () => {
      for (const resolve of this.#unanswered.values()) resolve(undefined);
    });
  }

  /** Resolves with the method's result, or with `undefined` if the other process ends first. */
  call<Name extends keyof Remote>(method: Name, ...args: Parameters<Remote[Name]>): ResultOf<Remote[Name]> {
    if (!this.#channel.connected) return Promise.resolve(undefined);
    const id = ++this.#lastId;
    this.#send({ id, method, args });
    return new Promise((resolve) => this.#unanswered.set(id, resolve as (result: unknown) => void));
  }

  /** A call that needs no answer. */
  notify<Name extends keyof Remote>(method: Name, ...args: Parameters<Remote[Name]>): void {
    this.#send({ method, args });
  }

  async #receive(message: Message<Local>, methods: Local): Promise<void> {
    if (!('method' in message)) {
      this.#unanswered.get(message.id)?.(message.result);
      this.#unanswered.delete(message.id);
      return;
    }
    const result = await methods[message.method](...message.args);
    if (message.id !== undefined) this.#send({ id: message.id, result });
  }

  #send(message: object): void {
    // Sending fails only if the other side has just ended, which 'disconnect' deals with.
    this.#channel.send?.(message, () => {});
  }
}
