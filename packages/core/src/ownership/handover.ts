import { EMPTY } from '../base/maps';
import type { Claim } from './claim';

/** The claims that a promise gives to those who await it. */
export class Handover {
  #fallbacks: Claim[] | undefined;
  #isDetached = false;
  #awaiters = 0;
  /** For a link of a `then` chain: the handover that the link had its claims from. */
  #source: Handover | undefined;

  constructor(private returned: readonly Claim[] = EMPTY) {}

  /** For all its awaiters. */
  give(claims: readonly Claim[], source?: Handover): void {
    this.returned = this.returned.length > 0 ? this.returned.concat(claims) : claims;
    this.#source ??= source;
  }

  /** For its first awaiter, and only while no function has the claims themselves. */
  giveFallbacks(claims: readonly Claim[]): void {
    for (const claim of claims) (this.#fallbacks ??= []).push(claim.makeFallback());
  }

  replace(claim: Claim, fallback: Claim): void {
    this.returned = this.returned.map((each) => (each === claim ? fallback : each));
  }

  detach(): void {
    this.#isDetached = true;
  }

  /** What one awaiter gets. `isResult` says that the promise is a function's own. */
  take(isResult: boolean): readonly Claim[] {
    if (this.#isDetached) return [];
    // In `tail = result.catch(ignore)`, whoever awaits the result is the holder, and not whoever awaits the tail.
    if (this.#source && this.#source.#awaiters > 1) this.returned = this.returned.map((claim) => claim.makeFallback());
    else if (isResult) for (const claim of this.returned) claim.withdrawFallbacks();
    this.#source = undefined;
    this.#awaiters++;
    const fallbacks = this.#fallbacks;
    this.#fallbacks = undefined;
    return fallbacks ? this.returned.concat(fallbacks) : this.returned;
  }
}
