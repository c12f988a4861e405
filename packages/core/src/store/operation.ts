// Puts a procedure's call into the form that the transport carries.
import type { DeliveryFacts, Script } from '../transport/script';
import { Request } from '../transport/request';
import type { Step } from './encoding';
import type { LockRef } from './lock-store';
import type { Effect } from './lua/witness';
import { says } from './replies';
import type { Invocation } from './script';

/** What an operation does to its lock. The default is a read. */
export interface Change {
  readonly effect?: Effect;
  /** Whether its write counts only once the replicas have it. */
  readonly isDurable?: boolean;
  /** Whether the process may end before it is answered. */
  readonly isBackground?: boolean;
  /** The holder and the lease that its witness records, on a server that may evict. */
  readonly holderId?: string;
  readonly leaseMs?: number;
}

const NO_CHANGE: Change = {};

export class LockOperation<Result> extends Request<Result> implements Step {
  readonly script: Script;
  readonly lockName: string;
  readonly key: string;
  readonly effect: Effect;
  readonly isGrant: boolean;
  readonly isDurable: boolean;
  readonly isBackground: boolean;
  readonly holderId: string;
  readonly leaseMs: number;

  constructor(
    lock: Pick<LockRef, 'name' | 'key'>,
    readonly invocation: Invocation,
    readonly decode: (reply: unknown, delivery: DeliveryFacts) => Result,
    { effect = 'none', isDurable = false, isBackground = false, holderId = '', leaseMs = 0 } = NO_CHANGE,
  ) {
    super();
    this.script = invocation.procedure.library;
    this.lockName = lock.name;
    this.key = lock.key;
    this.width = invocation.width;
    this.effect = effect;
    this.isGrant = effect === 'grant' || effect === 'move';
    this.isDurable = isDurable;
    this.isBackground = isBackground;
    this.holderId = holderId;
    this.leaseMs = leaseMs;
  }

  hasWritten(reply: unknown): boolean {
    return !says(reply, 'busy') && !says(reply, 'gone');
  }
}
