// What a failed attempt means for its caller, and for the waiters behind it.
import { ClientClosedError, LockError, NotReplicatedError, RedisUnavailableError } from '../base/errors';
import { isOutage, isOverloaded, Shortfall } from '../transport/failures';

export { isOutage };

/** Whether a grant was undone for want of replicas that may yet come back. */
export function isPassingShortfall(error: unknown): error is NotReplicatedError {
  return error instanceof NotReplicatedError && error.cause instanceof Shortfall && !error.cause.isPermanent;
}

/** Whether a group's members may fare better alone, where each gets its own refusal, and can outlast a shortfall. */
export function mayAskAlone(error: unknown): boolean {
  return error instanceof LockError && !isOutage(error) && !(error instanceof ClientClosedError);
}

/** Whether the same call may work later, with no change to the application or its rights. */
export function mayPass(error: unknown): boolean {
  if (isOutage(error) || isPassingShortfall(error)) return true;
  return error instanceof RedisUnavailableError && (!error.cause || isOverloaded(error.cause));
}
