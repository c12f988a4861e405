import { getOrCreate } from '../base/maps';
import type { Pending } from '../transport/request';

interface Watched {
  readonly attempts: Set<Pending>;
  undo: (() => void) | undefined;
}

/**
 * A copy of an attempt can sit in a Redis client's queue while another copy is answered. If it arrives after the
 * release, it takes the lock again for nobody. So the release is repeated when such a copy ends.
 */
export class StrayCopies {
  readonly #byHolder = new Map<string, Watched>();

  watch(holderId: string, attempt: Pending): void {
    const watched = getOrCreate(this.#byHolder, holderId, (): Watched => ({ attempts: new Set(), undo: undefined }));
    watched.attempts.add(attempt);
    attempt.onLateCopyEnd(() => {
      if (!attempt.hasCopyInFlight) watched.attempts.delete(attempt);
      if (watched.attempts.size === 0) this.#byHolder.delete(holderId);
      watched.undo?.();
    });
  }

  has(holderId: string): boolean {
    return this.#byHolder.size > 0 && this.#byHolder.has(holderId);
  }

  afterEach(holderId: string, undo: () => void): void {
    const watched = this.#byHolder.get(holderId);
    if (watched) watched.undo = undo;
  }
}
