import type { Hold } from '../holding/hold';
import { entry, MultiMap } from '../support/collections';

/** What a claim needs to know of the hold behind it. */
export interface OwnedHold extends Hold {
  readonly hasLeft: boolean;
  /** Unlike `isValid`, this and `hasLapsed` never run a listener, so a promise hook may read them. */
  readonly isLost: boolean;
  /** A bare fixed lease that was left to run out. That is a way to use a lock, not a fault to tell nested code of. */
  readonly hasLapsed: boolean;
  /** Called once, when release begins. */
  onLeft: (() => void) | undefined;
  /** Asks Redis how many times the lock is held under this hold's field; 0 if it has been lost. */
  count(): Promise<number>;
}

let claimsMade = 0;

/** A task's record of one attempt to take one lock. It is made before the outcome is known. */
export class Claim {
  readonly id = ++claimsMade;
  hasFailed = false;
  /** The id that a simple lock was asked for with. */
  requestedId: string | undefined;
  #isPending = true;
  #hold: OwnedHold | undefined;

  constructor(
    readonly name: string,
    /** One object per client and family of locks that re-enter each other. */
    readonly realm: object,
    /** The id of the lock object that was used. A number, so that a claim keeps nothing alive. */
    readonly gateId = 0,
  ) {}

  /** The hold that the attempt won, lost or not, until it is released. */
  get hold(): OwnedHold | undefined {
    return this.#hold?.hasLeft ? undefined : this.#hold;
  }

  /** Whether the claim may still matter to its task. */
  get isOpen(): boolean {
    return this.#isPending || this.hold?.hasLapsed === false;
  }

  /** The claim stays in its task's chain for a while, and must not make a released hold outlive the next collection. */
  close(): void {
    this.#isPending = false;
    this.#hold = undefined;
  }

  settle(hold: OwnedHold | undefined): this {
    this.#isPending = false;
    this.#hold = hold;
    this.hasFailed = !hold;
    return this;
  }
}

/**
 * A task's claims, newest first. Forked tasks share the tail.
 *
 * Recent claims are links of a list, and are kept even when closed: they are what stops a stray `unlock()` from
 * freeing somebody else. Of the older ones, the latest failures are kept for the same reason, and the open ones are
 * folded into maps of doubling size. So a loop leaks nothing, and a task that holds n locks finds one in log n steps.
 */
export type Context = Link | undefined;

class Link {
  /** Only on the oldest link. */
  archive: Archive | undefined;
  failures: readonly Claim[] | undefined;
  /** An upper bound on the links from here to the archive. */
  length: number;

  constructor(
    readonly claim: Claim,
    public previous: Link | undefined,
  ) {
    this.length = (previous?.length ?? 0) + 1;
  }
}

interface Archive {
  readonly byName: Map<string, Claim[]>;
  readonly older: Archive | undefined;
}

const RECENT = 8;
const MOST_FAILURES = 100;

export function extend(context: Context, claim: Claim): Link {
  if (context && context.length >= 2 * RECENT) fold(context);
  return new Link(claim, context);
}

/** The task's newest claim on `name` in `realm` that passes `test`. */
export function findClaim(
  context: Context,
  name: string,
  realm: object,
  test: (claim: Claim) => boolean = () => true,
): Claim | undefined {
  let oldest: Context;
  for (let link = context; link; link = link.previous) {
    const { claim } = (oldest = link);
    if (claim.realm === realm && claim.name === name && test(claim)) return claim;
  }
  if (!oldest?.failures && !oldest?.archive) return undefined;
  const matches = (claim: Claim) => claim.realm === realm && claim.name === name && test(claim);
  let found = oldest.failures?.find(matches);
  for (let { archive } = oldest; archive && !found; archive = archive.older) {
    found = archive.byName.get(name)?.find(matches);
  }
  return found;
}

/** The task's innermost hold on `name` in `realm`, lost or not. */
export function findHold(context: Context, name: string, realm: object): OwnedHold | undefined {
  return findClaim(context, name, realm, hasHold)?.hold;
}

function hasHold(claim: Claim): boolean {
  return claim.hold !== undefined;
}

/** Archives all but the recent links. It works in place, so that every task that shares them shares the work. */
function fold(newest: Link): void {
  let oldestKept = newest;
  for (let length = RECENT; length > 1 && oldestKept.previous; length--) {
    oldestKept.length = length;
    oldestKept = oldestKept.previous;
  }
  oldestKept.length = 1;
  if (!oldestKept.previous) return;

  const folded: Claim[] = [];
  let oldest = oldestKept.previous;
  for (let link: Context = oldest; link; link = link.previous) folded.push((oldest = link).claim);
  oldestKept.previous = undefined;
  oldestKept.archive = archiveOf(folded, oldest.archive);
  oldestKept.failures = latestFailures(folded.concat(oldest.failures ?? []));
}

function archiveOf(claims: Claim[], archive: Archive | undefined): Archive | undefined {
  if (!archive && !claims.some(({ isOpen }) => isOpen)) return undefined;
  const byName = new Map<string, Claim[]>();
  const keep = (claim: Claim) => claim.isOpen && entry(byName, claim.name, () => []).push(claim);
  claims.forEach(keep);
  let older = archive;
  for (; older && older.byName.size <= 2 * Math.max(RECENT, byName.size); older = older.older) {
    for (const each of older.byName.values()) each.forEach(keep);
  }
  return byName.size > 0 ? { byName, older } : older;
}

/** Of `claims`, newest first, the failures that no later attempt on the same lock has replaced. */
function latestFailures(claims: Claim[]): Claim[] | undefined {
  if (!claims.some(({ hasFailed }) => hasFailed)) return undefined;
  const seen = new MultiMap<string, object>();
  const isLatest = ({ name, realm }: Claim) => !seen.get(name).has(realm) && (seen.add(name, realm), true);
  return claims.filter((claim) => isLatest(claim) && claim.hasFailed).slice(0, MOST_FAILURES);
}
