// Tells a task that the lock which it waits for is held in its own process, since then waiting longer may never help.
import type { Clock } from '../base/clock';
import { topics, warn } from '../base/events';
import { quote } from '../base/text';
import type { Watchdog } from '../leases/watchdog';
import { isAwaited, isPastTimer } from '../ownership/awaited';
import type { Position } from '../ownership/frame';
import { hasPromiseHooks } from '../ownership/hooks';
import type { LockRef } from '../store/lock-store';
import { isValid, type Namespaces } from './enclosure';

/** Other versions of the package read these two shapes, so they must not change. */
interface Client {
  /** One object for each copy of the package. */
  readonly copy: object;
  holderOf(key: string): LocalHolder | undefined;
}

interface LocalHolder {
  /** The same object for as long as the hold lasts. */
  readonly identity: object;
  /** `undefined` for a simple lock, whose id lets anybody unlock it. */
  readonly id: string | undefined;
  readonly heldMs: number;
}

const THIS_COPY = {};
const clients = ((globalThis as Record<symbol, Set<WeakRef<Client>> | undefined>)[Symbol.for('relatch.clients')] ??=
  new Set());

const IF_WAITING = 'If that holder is waiting for this call, they are deadlocked:';
const ADVICE = {
  leftBehind:
    'It started this call, but is not waiting for it. Await the call, or put it in hold.run() if the holder waits for it indirectly.',
  sibling: 'Another of its re-entries has the turn. Check that each one unlocks, and that none waits for another.',
  sameClient: `${IF_WAITING} look for a missing unlock(), an awaited detach(), or a timer or callback that needs hold.run().`,
  noHooks: `${IF_WAITING} this runtime has no promise hooks, so only calls inside withLock() or hold.run() re-enter.`,
  notReentrant: `${IF_WAITING} this kind does not re-enter, so release it first.`,
  otherClient: `It took that key through another lock client. ${IF_WAITING} locks re-enter only through one client, so share one.`,
  otherCopy: `It took that key through another copy of Relatch. ${IF_WAITING} install one copy, and share one client.`,
};

export class LocalHolders {
  readonly #client: Client;
  readonly #registration: WeakRef<Client>;
  readonly #warnedAbout = new WeakSet<object>();

  constructor(
    watchdog: Watchdog,
    private readonly namespaces: Namespaces,
    private readonly clock: Clock,
    private readonly stallMs: number,
  ) {
    this.#client = {
      copy: THIS_COPY,
      holderOf(key) {
        const lease = watchdog.oldestOn(key);
        return (
          lease && {
            identity: lease,
            id: lease.lock.traits.hasId ? undefined : lease.holderId,
            heldMs: clock.now() - lease.since,
          }
        );
      },
    };
    clients.add((this.#registration = new WeakRef(this.#client)));
  }

  /** Names the holder and the remedy, if this process holds `lock`. */
  explain(lock: LockRef, caller: Position): string | undefined {
    return this.#find(lock, caller)?.explanation;
  }

  /** Reports a wait that has lasted a whole watchdog lease, as has the hold in its way. Returns whether it did. */
  reportIfStalled(lock: LockRef, caller: Position, since: number): boolean {
    const waitedMs = this.clock.now() - since;
    const found = waitedMs >= this.stallMs ? this.#find(lock, caller) : undefined;
    if (!found || found.holder.heldMs < this.stallMs) return false;
    const message = `Lock ${quote(lock.name)}: a task has waited ${Math.round(waitedMs)} ms for it. ${found.explanation}`;
    topics.stalled.publish({ name: lock.name, kind: lock.kind, waitedMs, message });
    if (!this.#warnedAbout.has(found.holder.identity)) warn('RELATCH_STALLED', message);
    this.#warnedAbout.add(found.holder.identity);
    return true;
  }

  close(): void {
    clients.delete(this.#registration);
  }

  #find(lock: LockRef, caller: Position): { holder: LocalHolder; explanation: string } | undefined {
    for (const client of this.#ownClientFirst()) {
      const holder = client.holderOf(lock.key);
      if (!holder) continue;
      const who = holder.id === undefined ? 'A task' : `The task ${quote(holder.id)}`;
      const advice = ADVICE[this.#situation(client, lock, caller)];
      return {
        holder,
        explanation: `${who} in this very process has held it for ${Math.round(holder.heldMs)} ms. ${advice}`,
      };
    }
    return undefined;
  }

  #situation(client: Client, lock: LockRef, caller: Position): keyof typeof ADVICE {
    if (client !== this.#client) return client.copy === THIS_COPY ? 'otherClient' : 'otherCopy';
    const enclosure = this.namespaces.enclosureOf(lock, caller, isValid);
    if (enclosure && !isPastTimer(caller, enclosure.entry))
      return isAwaited(caller, enclosure.entry) ? 'sibling' : 'leftBehind';
    if (lock.traits.reentry === 'none' || lock.traits.reentry === 'refused') return 'notReentrant';
    return hasPromiseHooks() ? 'sameClient' : 'noHooks';
  }

  *#ownClientFirst(): Generator<Client> {
    yield this.#client;
    for (const registration of clients) {
      const client = registration.deref();
      if (!client) clients.delete(registration);
      else if (client !== this.#client) yield client;
    }
  }
}
