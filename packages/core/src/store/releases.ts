import { backoff, type Clock, sleep } from '../base/clock';
import { getOrCreate } from '../base/maps';
import { Deferred, forward, type Receiver } from '../base/receiver';
import type { Pending } from '../transport/request';
import type { Transport } from '../transport/transport';
import type { HeldLock } from './kinds/kind';
import type { LateGrants } from './late-grants';
import type { Gone, Released } from './lock-store';
import { LockOperation } from './operation';
import { decodeGone, decodeRelease } from './replies';
import type { Invocation } from './script';

/** One holder's requests that have stray copies, and what to do when one of those ends. */
interface StrayCopies {
  readonly requests: Set<Pending>;
  undo?: () => void;
}

/**
 * Takes holders out of locks, and keeps them out. A copy of an attempt can sit in a Redis client's queue while another
 * copy is answered. If this stray copy arrives after the release, it takes the lock again for nobody.
 */
export class Releases {
  /** By holder id. */
  readonly #strays = new Map<string, StrayCopies>();

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    readonly lateGrants: LateGrants,
  ) {}

  /** Sends `invocation`, which releases the holder and gives up `place`, until it lands or `until` has come. */
  send(
    lock: HeldLock,
    holderId: string,
    invocation: Invocation,
    until: number,
    receiver: Receiver<Released | Gone>,
    place = '',
  ): void {
    const operation = new LockOperation(lock, invocation, decodeRelease, { effect: 'release', holderId });
    // First, so that nothing of the holder is left when its release is answered.
    this.lateGrants.erase(lock, holderId);
    if (this.#strays.size === 0) this.transport.start(operation, receiver, until);
    else {
      const released = this.transport.send(operation, until);
      forward(released, receiver);
      this.undoStrayCopies(released, lock, holderId, until, place);
    }
  }

  /** A release whose outcome nobody needs. It never rejects. */
  undo(lock: HeldLock, holderId: string, until: number, place = ''): Promise<unknown> {
    const undone = new Deferred<Released | Gone>();
    this.send(lock, holderId, lock.traits.release(lock, holderId, place), until, undone, place);
    return undone.promise.catch(() => {});
  }

  /** Undoes a holder whose lease ends `afterMs` from now, for the sake of its witness, which has no TTL. */
  forget(lock: HeldLock, holderId: string, afterMs: number): void {
    this.lateGrants.forget(holderId);
    if (this.transport.evicts === 'none') return;
    this.clock.setTimer(afterMs, () => void this.#undoLapsed(lock, holderId).catch(() => {})).keepAlive(false);
  }

  /** Anybody who has a lock's id may have extended it, and then its holder must stay. */
  async #undoLapsed(lock: HeldLock, holderId: string): Promise<void> {
    const isGone = () =>
      this.transport.send(new LockOperation(lock, lock.traits.renew(lock, holderId, 0, 0), decodeGone));
    // The lease may also end a little later in Redis than here.
    for (let round = 0; lock.traits.hasId && !(await isGone()); round++)
      await sleep(this.clock, backoff(round, 50, Infinity));
    await this.undo(lock, holderId, 0);
  }

  /** Notes that `request`, which may make `holderId` a holder, has a copy in flight that nobody waits for. */
  noteStrayCopy(holderId: string, request: Pending): void {
    const stray = getOrCreate(this.#strays, holderId, (): StrayCopies => ({ requests: new Set() }));
    if (stray.requests.has(request)) return;
    stray.requests.add(request);
    request.onLateCopyEnd(() => {
      if (!request.hasCopyInFlight) stray.requests.delete(request);
      if (stray.requests.size === 0) this.#strays.delete(holderId);
      stray.undo?.();
    });
  }

  afterEachStrayCopy(holderId: string, undo: () => void): void {
    const stray = this.#strays.get(holderId);
    if (stray) stray.undo = undo;
  }

  /** Waits for `leaving`, the holder's own last request, since an undo on another connection could overtake that. */
  undoStrayCopies(leaving: Promise<unknown>, lock: HeldLock, holderId: string, until: number, place = ''): void {
    const leftMs = until - this.clock.now();
    const undo = () => this.undo(lock, holderId, this.clock.now() + leftMs, place);
    this.afterEachStrayCopy(holderId, () => void leaving.then(undo, undo));
  }
}
