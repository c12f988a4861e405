// Decides what a request means, given what its task already holds.
import type { Engine } from '../engine';
import { LockLostError, LockReentryError } from '../errors';
import type { Kind } from '../kinds/kind';
import { isAwaited, watchAwaited } from '../ownership/awaited';
import type { Entry } from '../ownership/claim-table';
import type { Position } from '../ownership/frame';
import { findEntry } from '../ownership/lookup';
import type { Terms } from '../settings';
import { nextTurn, now } from '../support/time';
import { within } from '../waiting/limits';
import type { Grant } from './grant';
import { LockBid } from './lock-bid';

/** The holds of a task that bear on a request. */
export interface Enclosure {
  /** The innermost: the request gets in only while its holder waits for it. */
  readonly entry: Entry;
  readonly parent: Grant;
  /** The hold on the same side of the lock, if any. A writer's first read has none. */
  readonly sameSide: Grant | undefined;
}

/** The request has nothing more to do with that hold. */
const OUTSIDE = Symbol('outside');

export function enclosureOf(engine: Engine, kind: Kind, caller: Position, heedsLoss = true): Enclosure | undefined {
  if (!caller.frame || kind.reentry === 'none') return undefined;
  const find = (family: string, test: (hold: Grant) => boolean) =>
    findEntry(caller, { name: kind.name, namespace: engine.realm(family) }, ({ claim: { attempt } }) => {
      return attempt.hold?.isReleased === false && test(attempt.hold as Grant);
    });
  const same = find(kind.family, (hold) => hold.isValid || (heedsLoss && !hold.isDismissed));
  const other = kind.otherSide ? find(kind.otherSide, (hold) => hold.isValid) : undefined;
  // Reads and writes under one write hold form one tree, in which siblings take turns.
  const entry = same && other ? (holdOf(other).serial > holdOf(same).serial ? other : same) : (same ?? other);
  return entry && { entry, parent: holdOf(entry), sameSide: same && holdOf(same) };
}

const holdOf = (entry: Entry) => entry.claim.attempt.hold as Grant;

/** A request by a task that has a hold on the same lock. */
export class NestedRequest {
  readonly #deadline: number;

  constructor(
    private readonly engine: Engine,
    private readonly kind: Kind,
    private readonly terms: Terms,
    private readonly caller: Position,
  ) {
    terms.signal?.throwIfAborted();
    this.#deadline = now() + terms.waitMs;
  }

  async run(innermost: Enclosure): Promise<Grant | null> {
    const { engine, kind, caller } = this;
    // Who waits for the caller is known only once its step has ended.
    await undefined;
    for (let enclosure: Enclosure | undefined = innermost; enclosure; enclosure = enclosureOf(engine, kind, caller, false)) {
      const result = await this.#enterUnder(enclosure);
      if (result !== OUTSIDE) return result;
    }
    return engine.wait(new LockBid(engine, kind, this.terms), this.#rest());
  }

  async #enterUnder(enclosure: Enclosure): Promise<Grant | null | typeof OUTSIDE> {
    const { entry, parent, sameSide = parent } = enclosure;
    const isRefused = this.#refusal(enclosure) !== undefined;
    // Readers share, so one that was left behind harms nobody.
    const mayEnter = () => !parent.isReleased && ((!isRefused && !parent.isExclusive) || isAwaited(this.caller, entry));
    for (;;) {
      const isLost = () => !parent.isValid || !sameSide.isValid;
      // Continuations that are queued already may change who waits for whom.
      if (isRefused || isLost() || !mayEnter()) await nextTurn();
      if (parent.isReleased || sameSide.isReleased) return OUTSIDE;
      if (isLost()) {
        if (!isAwaited(this.caller, entry)) return OUTSIDE;
        throw (sameSide.isValid ? parent : sameSide).reportLoss();
      }
      if (!mayEnter()) {
        if (await this.#untilChange(enclosure)) continue;
        return null;
      }
      if (isRefused) throw this.#refusal(enclosure);
      const inner = await this.#enter(enclosure).catch((error: unknown) => {
        if (!(error instanceof LockLostError)) throw error;
      });
      // The holder may have moved on during the trip to Redis.
      if (inner === null || (inner && mayEnter())) return inner;
      await inner?.release().catch(() => {});
    }
  }

  #refusal({ sameSide }: Enclosure): LockReentryError | undefined {
    const { name, family, reentry } = this.kind;
    if (!sameSide) return family === 'write' ? new LockReentryError(name, 'a reader') : undefined;
    const isRefused = reentry === 'refused' || sameSide.kind.reentry === 'refused';
    return isRefused ? new LockReentryError(name, 'a non-reentrant lock') : undefined;
  }

  #enter({ parent, sameSide }: Enclosure): Promise<Grant | null> {
    const { engine, kind } = this;
    const terms = parent.bind(this.#rest());
    const entering = sameSide
      ? sameSide.reenter(kind, terms, parent)
      : parent.adopt(terms, () => engine.waitInsideHold(new LockBid(engine, kind, terms, parent.field), terms));
    return entering;
  }

  /** Resolves with `null` at the deadline. */
  async #untilChange({ entry, parent }: Enclosure): Promise<true | null> {
    const stops: (() => void)[] = [];
    const change = new Promise<true>((resolve) => {
      const wake = () => resolve(true);
      stops.push(watchAwaited(this.caller, entry, wake), parent.watchEnd(wake));
    });
    try {
      return await within(this.#rest(), change);
    } finally {
      for (const stop of stops) stop();
    }
  }

  #rest(): Terms {
    return { ...this.terms, waitMs: Math.max(0, this.#deadline - now()) };
  }
}
