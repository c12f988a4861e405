// Hears when a connection that the application owns breaks.
import type { EventEmitter } from 'node:events';

/** One listener on each Redis client, however many lock clients share it. It keeps none of them in memory. */
const watchesByClient = new WeakMap<EventEmitter, Set<WeakRef<BreakWatch>>>();

export class BreakWatch {
  #listener: (() => void) | undefined;
  readonly #self = new WeakRef(this);

  /** `undefined` stops it. */
  listen(listener: (() => void) | undefined): void {
    this.#listener = listener;
  }

  /** From now on, `event` on `client` counts as a break. Calling it again changes nothing. */
  watch(client: EventEmitter, event: string | symbol): void {
    let watches = watchesByClient.get(client);
    if (watches?.has(this.#self)) return;
    if (!watches) {
      watchesByClient.set(client, (watches = new Set()));
      client.on(event, BreakWatch.#notifierOf(watches));
    }
    // Only when the set has doubled, so that many short-lived lock clients take linear time.
    if ((watches.size & (watches.size - 1)) === 0)
      for (const watch of watches) if (!watch.deref()) watches.delete(watch);
    watches.add(this.#self);
  }

  static #notifierOf(watches: Set<WeakRef<BreakWatch>>): () => void {
    return () => {
      for (const reference of watches) {
        const watch = reference.deref();
        if (watch) watch.#listener?.();
      }
    };
  }
}
