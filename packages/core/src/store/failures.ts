// What a failed attempt means for the waiters behind it.
import { NotReplicatedError } from '../base/errors';
import { Shortfall } from '../transport/failures';

export { isOutage } from '../transport/failures';

/** Whether a grant was undone for want of replicas that may yet come back. */
export function isPassingShortfall(error: unknown): error is NotReplicatedError {
  return error instanceof NotReplicatedError && error.cause instanceof Shortfall && !error.cause.isPermanent;
}
