// All that the tests know of how waiters are queued in Redis.
import { eventually } from './scope';

/** Resolves when `count` places are queued for the lock `name`. */
export function untilQueued(stage, count, name = 'k') {
  return eventually(async () => (await stage.admin.zcard(`${name}:relatch_places:{${name}}`)) === count);
}
