import { inNextTurn } from '../base/clock';

/** The requests that one function has left behind, and that want to hear when it may have begun to wait for them. */
export class Watchers {
  #all = new Set<() => void>();
  #newest = -1;
  #hasNewEdge = false;
  #isNotifying = false;

  constructor(private readonly frame: { readonly waitsFrom: number }) {}

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  add(serial: number, watcher: () => void): void {
    this.#all.add(watcher);
    this.#newest = Math.max(this.#newest, serial);
  }

  delete(watcher: () => void): void {
    this.#all.delete(watcher);
  }

  onWait(from: number): void {
    if (from <= this.#newest) this.#notifySoon();
  }

  onEdge(from: number): void {
    if (from > this.#newest) return;
    this.#hasNewEdge = true;
    this.#notifySoon();
  }

  /** Not at once: this runs inside a hook, and an `await` of a settled promise is over before the next turn. */
  #notifySoon(): void {
    if (this.#isNotifying) return;
    this.#isNotifying = true;
    // A promise that was made here would be taken for the application's.
    inNextTurn(() => {
      const watchers = this.#all;
      const isChanged = this.#hasNewEdge || this.frame.waitsFrom <= this.#newest;
      this.#isNotifying = this.#hasNewEdge = false;
      if (!isChanged) return;
      this.#all = new Set();
      this.#newest = -1;
      for (const watcher of watchers) watcher();
    });
  }
}
