// A holder's id is its field in Redis: `<host>/<pid>/<nanoid>[/<label>]:<state><time><counter>`. What is part of it comes
// and goes with the holder, and needs no key, command or renewal of its own.
import { hostname } from 'node:os';
import { unescape } from 'node:querystring';
import { nanoid } from 'nanoid';
import { type Holder, type LockRef, MOST_IN_GROUP } from './lock-store';

const OWN_ID = /^(?<host>[\w.-]*)\/(?<pid>\d+)\/[\w-]{21}(\/(?<label>[^:]+))?:\d+(:write)?$/;
/** The state and time of such an id. Earlier releases have only the counter, which is never this long. */
const NUMBER = /:(?<state>[12])(?<ticks>\d{11})\d+(:write)?$/;
/** The id of a kind that has `hasId`, which users see. It looks like a nanoid, and names no host. */
const SHORT_ID = /^r(?<state>[12])(?<ticks>[\da-z]{7})[\w-]{12}$/;
const [HELD, KEPT] = ['1', '2'];
const TICK_MS = 100;

/** What a holder's successor carries on from it. */
export interface Tenure {
  readonly heldMs: number;
  /** Whether the holder has gone, and only `minHoldMs` keeps the lock. */
  readonly isKept: boolean;
}

/** The holder ids of one client. None is given twice. */
export class HolderIds {
  readonly #clientId = `${hostname().replaceAll(/[^\w.-]/g, '_')}/${process.pid}/${nanoid()}`;
  #last = 0;
  /** All but the counter of the usual id, which changes once in a tick. */
  #start = '';
  #startTicks = -1;

  next(lock: LockRef, label: string | undefined, tenure?: Tenure): string {
    const ticks = Math.max(0, Math.floor((Date.now() - (tenure?.heldMs ?? 0)) / TICK_MS));
    const state = tenure?.isKept ? KEPT : HELD;
    // With a label the lock's value is a separate id, so the holder id can carry the label.
    if (lock.traits.hasId && !label) return `r${state}${ticks.toString(36).padStart(7, '0')}${nanoid(12)}`;
    const isUsual = !label && !tenure;
    if (isUsual && ticks !== this.#startTicks) this.#start = this.#startOf(undefined, HELD, (this.#startTicks = ticks));
    const start = isUsual ? this.#start : this.#startOf(label, state, ticks);
    // No other counter starts with 0, so the ids of a group's members are nobody else's. Without the padding, the first
    // groups' members would have the ids of later groups.
    const counter = `${++this.#last}`;
    const plain = start + (lock.members ? `0${counter.padStart(6, '0')}` : counter);
    return lock.traits.holderIdFrom?.(plain) ?? plain;
  }

  /** A new id, with the label of `holderId`. */
  successorOf(lock: LockRef, holderId: string, tenure?: Tenure): string {
    return this.next(lock, readHolderId(holderId)?.label, tenure);
  }

  #startOf(label: string | undefined, state: string, ticks: number): string {
    return `${this.#clientId}${label ? `/${encodeURIComponent(label)}` : ''}:${state}${`${ticks}`.padStart(11, '0')}`;
  }
}

/** What follows a group's id in those of its members. */
export const MEMBER_SUFFIXES = Array.from({ length: MOST_IN_GROUP }, (_, index) => `${index}`.padStart(2, '0'));

export function memberId(groupId: string, index: number): string {
  return `${groupId}${MEMBER_SUFFIXES[index]}`;
}

/** What an id says of its holder, if it is one of Relatch's. */
export function readHolderId(id: string): Pick<Holder, 'host' | 'pid' | 'label'> | undefined {
  const { host, pid, label } = OWN_ID.exec(id)?.groups ?? {};
  return pid === undefined ? undefined : { host, pid: Number(pid), ...(label && { label: unescape(label) }) };
}

/** Counts from the time in the id, or from `grantedAt` if the holder had to wait. `undefined` if the id has no time. */
export function readTenure(id: string, grantedAt?: number): Tenure | undefined {
  const isShort = !OWN_ID.test(id);
  const { state, ticks } = (isShort ? SHORT_ID : NUMBER).exec(id)?.groups ?? {};
  if (ticks === undefined) return undefined;
  const since = grantedAt ?? parseInt(ticks, isShort ? 36 : 10) * TICK_MS;
  return { heldMs: Math.max(0, Date.now() - since), isKept: state === KEPT };
}
