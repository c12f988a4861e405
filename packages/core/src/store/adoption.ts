import type { Clock } from '../base/clock';
import { LockLostError } from '../base/errors';
import type { Transferred } from '../base/options';
import { Deferred, forward, type Receiver } from '../base/receiver';
import type { Pending } from '../transport/request';
import type { HolderIds } from './holder-ids';
import type { Acquisition, Gone, Granted, LockRef, LockStore } from './lock-store';
import type { Moves } from './moves';
import type { StrayCopies } from './stray-copies';

/** What an adoption needs from its store. */
export interface AdoptionHost extends Pick<LockStore, 'fence'> {
  readonly clock: Clock;
  readonly ids: HolderIds;
  readonly moves: Moves;
  readonly strayCopies: StrayCopies;
}

/** Takes over a transferred lock under a new id, which is why a ticket works once. */
export class Adoption implements Acquisition {
  #holderId: string | undefined;
  #move: Pending | undefined;

  constructor(
    private readonly host: AdoptionHost,
    private readonly lock: LockRef,
    private readonly transferred: Transferred,
    private readonly leaseMs: number,
  ) {}

  attempt(receiver: Receiver<Granted>): void {
    forward(this.#adopt(), receiver);
  }

  /** Nobody has had the hold, so the ticket is made good again. */
  cancel(): undefined {
    const { host, lock, transferred } = this;
    const [holderId, move] = [this.#holderId, this.#move];
    this.#holderId = undefined;
    move?.cancel();
    if (holderId === undefined) return;
    const moveBack = () => {
      const until = host.clock.now() + this.leaseMs;
      host.moves.toNobody(lock, holderId, transferred.holderId, transferred.leaseMs, until).catch(() => {});
    };
    if (move?.hasCopyInFlight) host.strayCopies.watch(holderId, move);
    host.strayCopies.afterEach(holderId, moveBack);
    moveBack();
  }

  silenceOver(): undefined {}

  async #adopt(): Promise<Granted> {
    const { host, lock, transferred } = this;
    const holderId = (this.#holderId ??= host.ids.successorOf(lock, transferred.holderId));
    const moved = new Deferred<Granted | Gone>();
    this.#move = host.moves.toHolder(lock, transferred.holderId, holderId, this.leaseMs, moved);
    const grant = this.#unlessGone(await moved.promise);
    if (!lock.traits.hasTokens) return grant;
    // A new token, so that a store can refuse the sender's late writes too.
    return { ...grant, token: this.#unlessGone(await host.fence(lock, holderId)).token };
  }

  #unlessGone<Result extends { status: 'granted' }>(result: Result | Gone): Result {
    if (result.status !== 'gone') return result;
    this.#holderId = undefined;
    throw new LockLostError(this.lock.name, 'its ticket has been used already, or has lapsed');
  }
}
