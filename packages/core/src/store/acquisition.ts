import type { Clock } from '../base/clock';
import type { LockError } from '../base/errors';
import type { Receiver } from '../base/receiver';
import type { DeliveryFacts } from '../transport/script';
import type { Pending } from '../transport/request';
import type { Transport } from '../transport/transport';
import { memberId } from './holder-ids';
import type { Inbox } from './inbox';
import type { HeldLock } from './kinds/kind';
import { LATE_MS } from './late-grants';
import type { AcquireRequest, Acquisition, Answer, Candidate, Gone, Granted, Released, Reserved } from './lock-store';
import { required } from './lock-store';
import { encodePlace, encodeRequest, type Offer, RESERVATION_MS } from './lua/queue';
import { type Change, LockOperation } from './operation';
import type { Releases } from './releases';
import { decodeBusy, decodeGrant } from './replies';
import type { WitnessSweeper } from './witness-sweeper';

const RESERVED: Reserved = { status: 'reserved' };
const PASS: Change = { effect: 'pass' };
/** A pushed lease counts from the waiter's last attempt. If more than this part of it may be gone, the waiter asks again. */
const MOST_SPENT = 1 / 10;

/** One holder's attempts on a lock in Redis, and its place in the lock's queue. */
export class RedisAcquisition implements Acquisition {
  /** The latest attempt, unless that was answered with "busy". */
  #attempt: Pending | undefined;
  /** Whether an earlier attempt has, or may yet get, a grant. */
  #mayHold = false;
  /** Its entry in the queue, from when it first asks for one. */
  #place = '';
  /** Whether that entry asks for its whole lease, and not for a reservation. */
  #takesPushedLease = false;
  #candidate: Candidate | undefined;
  /** The ticket in the latest answer, and when that attempt was sent. The queue can have granted it only since. */
  #ticket: number | undefined;
  #askedAt = -Infinity;
  /** When the first attempt that found the lock busy was sent. */
  #waitsSince: number | undefined;
  /** An offer that came while an attempt was under way. */
  #earlyOffer: Offer | undefined;

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly inbox: Inbox,
    private readonly releases: Releases,
    private readonly sweeper: WitnessSweeper,
    private readonly lock: HeldLock,
    private readonly holderId: string,
    private readonly request: AcquireRequest,
  ) {}

  get isAsking(): boolean {
    return this.#attempt?.isSettled === false;
  }

  /** Whether it may take the lock even after a release that has been answered by now. */
  get hasLooseEnds(): boolean {
    const attempt = this.#attempt;
    if (!attempt) return this.#mayHold || this.#place !== '';
    return !attempt.isSettled || attempt.wasResent || attempt.hasCopyInFlight;
  }

  attempt(receiver: Receiver<Answer>, candidate?: Candidate): void {
    const { lock, holderId, request } = this;
    const kind = lock.traits;
    this.#mayHold ||= this.#attempt !== undefined;
    this.#candidate ??= candidate;
    const placeRequest = this.#candidate && kind.placeType ? this.#askForPlace(this.#candidate) : '';
    const invocation = kind.acquire(lock, holderId, request, placeRequest, this.#ticket);
    const change: Change =
      kind.grants === 'nothing' ? PASS : { effect: 'grant', isDurable: true, holderId, leaseMs: request.leaseMs };
    this.#attempt = this.transport.start(new LockOperation(lock, invocation, this.#decode, change), receiver);
  }

  takeOver(lock: HeldLock, holderId: string, leaseEndsAt: number, receiver: Receiver<Released | Gone>): void {
    const inbox = this.lock.channel + this.inbox.suffix;
    const successor = { holderId: this.holderId, place: (this.#place ||= this.#newPlace()), inbox };
    const invocation = required(lock.traits.releaseTo?.(lock, holderId, successor), 'passing this kind on');
    this.releases.send(lock, holderId, invocation, leaseEndsAt, receiver);
  }

  cancel(): Promise<unknown> | undefined {
    const { lock, holderId } = this;
    const attempt = this.#attempt;
    const mayHaveWritten = this.#mayHold || this.#place !== '';
    // A refusal may come halfway through a script, so it is undone too. Resending that undo would only be refused again.
    const wasRefused = attempt?.wasRefused && !attempt.wasResent && !mayHaveWritten;
    attempt?.cancel();
    if (!(attempt || mayHaveWritten) || lock.traits.grants === 'nothing') return undefined;
    if (attempt?.hasCopyInFlight) this.releases.noteStrayCopy(holderId, attempt);
    const until = this.clock.now() + (wasRefused ? 0 : this.request.leaseMs);
    if (this.#place !== '') this.inbox.recipients.delete(holderId);
    return this.releases.undo(lock, holderId, until, this.#place);
  }

  /** For a grant that was heard only after the holder's release had been sent. */
  eraseLateGrant(): void {
    this.releases.lateGrants.erase(this.lock, this.holderId);
  }

  silenceOver(ms: number): LockError | undefined {
    return this.#attempt?.silenceOver(ms);
  }

  /** Takes a message from the queue, which may be late, or a repeat. */
  onOffer(offer: Offer): void {
    // To enter now would let the attempt take the lock again after its release.
    if (this.#attempt) return void (this.#earlyOffer = offer);
    const answer = this.#judge(offer);
    if (answer) this.#candidate?.onOffer(answer);
  }

  #askForPlace({ isListening, inheritedTicket }: Candidate): string {
    this.#place ||= this.#newPlace();
    this.inbox.recipients.set(this.holderId, this);
    return encodeRequest(this.#place, isListening, this.#ticket === undefined ? inheritedTicket : 0);
  }

  #newPlace(): string {
    const { lock, holderId, request, transport } = this;
    this.#takesPushedLease =
      request.isRenewed &&
      !lock.traits.needsConfirming?.(lock) &&
      // While a slot moves, a waiter can leave or enter without giving up its place, which is later granted to nobody.
      transport.topology !== 'cluster';
    const { share = 1, permits = 1 } = lock.parameters;
    const leaseMs = this.#takesPushedLease ? request.leaseMs : Math.min(RESERVATION_MS, request.leaseMs);
    const inbox = lock.channel + this.inbox.suffix;
    return encodePlace({ type: lock.traits.placeType ?? '', leaseMs, share, permits, holderId, inbox });
  }

  /** An offer is a grant only if a confirming attempt would add nothing. One that names another ticket is ignored. */
  #judge({ ticket }: Offer): Granted | Reserved | undefined {
    if (ticket === undefined) return RESERVED;
    if (ticket !== this.#ticket) return undefined;
    const { holderId, inbox } = this;
    const { leaseMs } = this.request;
    const isGrant =
      this.#takesPushedLease &&
      // Each copy of the first attempt gets that ticket anew, and the offer may have been made to an earlier copy.
      ticket !== this.#candidate?.inheritedTicket &&
      this.clock.now() - this.#askedAt < leaseMs * MOST_SPENT &&
      this.#askedAt > inbox.doubtedAt &&
      this.transport.grantsStandAlone(this.lock.key);
    if (!isGrant) return RESERVED;
    inbox.recipients.delete(holderId);
    this.#noteIfLate();
    return { status: 'granted', holderId, sentAt: this.#askedAt, leaseMs, token: undefined };
  }

  #noteIfLate(): void {
    const { lock } = this;
    if (this.#waitsSince === undefined || this.clock.now() < this.#waitsSince + LATE_MS) return;
    if (lock.traits.grants !== 'nothing') this.releases.lateGrants.note(lock, this.holderId, this.request.leaseMs);
  }

  readonly #decode = (reply: unknown, delivery: DeliveryFacts): Answer => {
    const { lock, holderId } = this;
    this.sweeper.sweepIfDue();
    const busy = decodeBusy(reply);
    const answer = busy ?? decodeGrant(reply, holderId, this.request.leaseMs, delivery, lock.traits);
    const attempt = this.#attempt;
    if (attempt?.hasCopyInFlight) {
      // A group's members may be released one by one.
      const members = lock.members?.map((_, index) => memberId(holderId, index)) ?? [];
      for (const id of [holderId, ...members]) this.releases.noteStrayCopy(id, attempt);
    }
    if (!busy) {
      if (this.#place !== '') this.inbox.recipients.delete(holderId);
      this.#noteIfLate();
      return answer;
    }
    this.#waitsSince ??= delivery.sentAt;
    this.#mayHold ||= delivery.wasResent;
    this.#attempt = undefined;
    if (!this.#candidate) return busy;
    this.#ticket = busy.ticket;
    this.#askedAt = delivery.sentAt;
    const offer = this.#earlyOffer;
    this.#earlyOffer = undefined;
    return (offer && this.#judge(offer)) ?? busy;
  };
}
