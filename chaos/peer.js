/** Calls between the runner and a worker, over Node's IPC channel. No fault touches that channel. */
class Peer {
  #endpoint;
  #unanswered = new Map();
  #lastId = 0;

  /** `endpoint` is a child process, or `process` in the child. `methods` are what the other side may call. */
  constructor(endpoint, methods) {
    this.#endpoint = endpoint;
    endpoint.on('message', (message) => void this.#receive(message, methods));
    endpoint.once('disconnect', () => {
      for (const resolve of this.#unanswered.values()) resolve(undefined);
    });
  }

  /** Resolves with the method's result, or with `undefined` if the other process ends first. */
  call(method, ...args) {
    if (!this.#endpoint.connected) return Promise.resolve(undefined);
    const id = ++this.#lastId;
    this.#send({ id, method, args });
    return new Promise((resolve) => this.#unanswered.set(id, resolve));
  }

  tell(method, ...args) {
    this.#send({ method, args });
  }

  async #receive({ id, method, args, result }, methods) {
    if (method === undefined) {
      this.#unanswered.get(id)(result);
      this.#unanswered.delete(id);
      return;
    }
    const answer = await methods[method](...args);
    if (id !== undefined) this.#send({ id, result: answer });
  }

  #send(message) {
    // Sending fails only if the other side has just ended, which 'disconnect' deals with.
    this.#endpoint.send(message, () => {});
  }
}

module.exports = { Peer };
