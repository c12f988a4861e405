import { atMost, type Clock } from '../base/clock';
import { getOrCreate } from '../base/maps';
import { printable, quote } from '../base/text';
import type { LockInfo, LockRef, LockStore } from '../store/lock-store';

/** A call that has timed out is late already, so it waits no longer than this to learn who was in its way. */
const PATIENCE_MS = 200;
const MOST_LOCKS = 16;

/** Tells a call that has timed out the label of the holder in its way, or else which of its locks is held. */
export class Rivals {
  /** Calls that time out together share one question. */
  readonly #asked = new Map<string, Promise<LockInfo | null>>();

  constructor(
    private readonly store: Pick<LockStore, 'inspector'>,
    private readonly clock: Clock,
  ) {}

  async describe(locks: readonly LockRef[]): Promise<string | undefined> {
    let labelled: string | undefined;
    let busy: string | undefined;
    const look = async (lock: LockRef) => {
      const info = await this.#inspect(lock);
      const which = locks.length > 1 ? quote(lock.name) : 'It';
      if (info && locks.length > 1) busy ??= `${which} is held.`;
      const holder = info?.holders.find(({ label }) => label);
      if (!holder?.label) return;
      labelled ??= `${which} is held by ${quote(holder.label)} (${printable(holder.host ?? '')}, pid ${holder.pid}).`;
    };
    await atMost(this.clock, PATIENCE_MS, Promise.allSettled(locks.slice(0, MOST_LOCKS).map(look)));
    return labelled ?? busy;
  }

  #inspect(lock: LockRef): Promise<LockInfo | null> | undefined {
    const { inspector } = this.store;
    return (
      inspector &&
      getOrCreate(this.#asked, lock.key, (key) => inspector.inspectAny(lock).finally(() => this.#asked.delete(key)))
    );
  }
}
