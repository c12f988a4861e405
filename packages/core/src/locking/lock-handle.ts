import { checkOptions, lease } from '../base/checks';
import { shapeKeeper } from '../base/shapes';
import { libraryCall, runAsHolder } from '../ownership/context';
import type { BaseHold } from './base-hold';
import type { Hold } from './hold';

const keepShape = shapeKeeper();

/** The hold behind a handle, which only the core can reach. */
export let holdOf: (handle: Hold) => BaseHold;

/** What users get of a hold: the documented members, and nothing else. */
export class LockHandle implements Hold {
  readonly #hold: BaseHold;

  static {
    holdOf = (handle) => (handle as LockHandle).#hold;
  }

  constructor(hold: BaseHold) {
    this.#hold = hold;
    keepShape(this);
  }

  get signal(): AbortSignal {
    return this.#hold.signal;
  }

  get isValid(): boolean {
    return this.#hold.isValid;
  }

  get token(): number | undefined {
    return this.#hold.token;
  }

  get id(): string | undefined {
    return this.#hold.id;
  }

  release(): Promise<void> {
    return libraryCall((caller) => this.#hold.release(caller));
  }

  run<T>(fn: () => T): T {
    return runAsHolder(this.#hold.attempts(), fn);
  }

  extend(ms: number): Promise<void> {
    return libraryCall(async () => await this.#hold.extend(lease(ms, "extend()'s time")));
  }

  transfer(options: unknown): Promise<string> {
    return libraryCall(async () => {
      const { leaseMs } = checkOptions(options, { leaseMs: lease }, 'transfer()');
      if (leaseMs !== undefined) return await this.#hold.transfer(leaseMs);
      throw new TypeError('transfer() needs to know how long the ticket lasts, such as { leaseMs: 60_000 }.');
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.release();
  }
}
