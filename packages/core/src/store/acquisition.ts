import type { LockError } from '../base/errors';
import type { DeliveryFacts } from '../transport/operation';
import type { Pending } from '../transport/request';
import type { Transport } from '../transport/transport';
import { KINDS } from './kinds';
import type { AcquireRequest, Acquisition, Busy, Granted, LockRef } from './lock-store';
import { LockOperation } from './operation';
import { decodeBusy, decodeGrant } from './replies';

/** What an acquisition needs from its store. */
export interface AcquisitionHost {
  readonly transport: Transport;
  newHolderId(): string;
  /** Removes the holder, or its place in the queue, trying for `ms`. Never rejects. */
  undo(lock: LockRef, holderId: string, ms: number): Promise<unknown>;
  /** A copy of `attempt` may yet arrive, and must not leave the lock held after its holder has let go. */
  watchStrayCopy(holderId: string, attempt: Pending<unknown>): void;
}

export class RedisAcquisition implements Acquisition {
  #holderId: string | undefined;
  /** The latest attempt, unless that was answered with "busy". */
  #attempt: Pending<Granted | Busy> | undefined;
  /** Whether an earlier attempt has, or may yet get, a grant or a place in the queue. */
  #hasTrace = false;

  constructor(
    private readonly host: AcquisitionHost,
    private readonly lock: LockRef,
    private readonly request: AcquireRequest,
  ) {}

  attempt(): Promise<Granted | Busy> {
    const { host, lock, request } = this;
    const kind = KINDS[lock.kind];
    const holderId = (this.#holderId ??= kind.holderIdFrom?.(host.newHolderId()) ?? host.newHolderId());
    this.#hasTrace ||= this.#attempt !== undefined || (request.willWait && kind.discipline === 'placed');
    const invocation = kind.acquire(lock, holderId, request);
    const operation =
      kind.grants !== 'nothing'
        ? new LockOperation(lock, invocation, this.#decode, 'grant', true, holderId, request.leaseMs)
        : new LockOperation(lock, invocation, this.#decode, 'pass');
    return (this.#attempt = host.transport.send(operation)).result;
  }

  cancel(): Promise<unknown> | undefined {
    const [holderId, attempt, hasTrace] = [this.#holderId, this.#attempt, this.#hasTrace];
    // A later attempt takes a new id, which no late undo can remove.
    this.#holderId = this.#attempt = undefined;
    this.#hasTrace = false;
    // A refusal may come halfway through a script, so it is undone too, but it would only be repeated.
    const wasRefused = attempt?.wasRefused && !attempt.wasResent && !hasTrace;
    attempt?.cancel();
    if (holderId === undefined || !(attempt || hasTrace) || this.lock.traits.grants === 'nothing') return undefined;
    if (attempt?.hasCopyInFlight) this.host.watchStrayCopy(holderId, attempt);
    return this.host.undo(this.lock, holderId, wasRefused ? 0 : this.request.leaseMs);
  }

  silenceOver(ms: number): LockError | undefined {
    return this.#attempt?.silenceOver(ms);
  }

  readonly #decode = (reply: unknown, delivery: DeliveryFacts): Granted | Busy => {
    const [holderId = '', attempt] = [this.#holderId, this.#attempt];
    const busy = decodeBusy(reply);
    const result = busy ?? decodeGrant(reply, holderId, this.lock.traits.hasTokens === true, delivery);
    if (attempt?.hasCopyInFlight) this.host.watchStrayCopy(holderId, attempt);
    if (busy) {
      this.#hasTrace ||= delivery.wasResent;
      this.#attempt = undefined;
    }
    return result;
  };
}
