// Decodes the results of procedures. Whatever is not exactly one of them is an error, and never a grant.
import { inspect } from 'node:util';
import { FinalFailure } from '../transport/failures';
import type { DeliveryFacts } from '../transport/script';
import type { Busy, Fenced, Gone, Granted, LockTraits, Released, Renewed } from './lock-store';

const GONE: Gone = { status: 'gone' };
const RELEASED: Released = { status: 'released' };

export function unexpected(reply: unknown): Error {
  return new FinalFailure(
    `Redis's client gave an unexpected reply (${inspect(reply, { depth: 1, maxStringLength: 40, maxArrayLength: 4, breakLength: Infinity })})`,
  );
}

/** Some clients are set to give every number as a string. */
export function integer(reply: unknown): number {
  const value = typeof reply === 'string' && /^-?\d+$/.test(reply) ? Number(reply) : reply;
  if (Number.isSafeInteger(value)) return value as number;
  throw unexpected(reply);
}

export function words(reply: unknown): string[] {
  if (Array.isArray(reply) && reply.every((word) => typeof word === 'string')) return reply;
  throw unexpected(reply);
}

/** Whether `reply` is a table that starts with `word`. */
export function says(reply: unknown, word: string): reply is unknown[] {
  return Array.isArray(reply) && reply[0] === word;
}

export function decodeBoolean(reply: unknown): boolean {
  const value = integer(reply);
  if (value === 0 || value === 1) return value === 1;
  throw unexpected(reply);
}

/** 1, or `{ 'granted', token }` from a kind that has tokens. */
export function decodeGrant(
  reply: unknown,
  holderId: string,
  leaseMs: number,
  { sentAt }: DeliveryFacts,
  kind?: LockTraits,
): Granted {
  if (!kind?.hasTokens && reply !== 1 && integer(reply) !== 1) throw unexpected(reply);
  return { status: 'granted', holderId, sentAt, leaseMs, token: kind?.hasTokens ? decodeToken(reply) : undefined };
}

export function decodeFence(reply: unknown): Fenced | Gone {
  return decodeGone(reply) ?? { status: 'granted', token: decodeToken(reply) };
}

function decodeToken(reply: unknown): number {
  if (says(reply, 'granted') && reply.length === 2) return integer(reply[1]);
  throw unexpected(reply);
}

/** `{ 'busy', retry_ms, ticket, ahead }`, where the last two may be missing, and a negative time means never. */
export function decodeBusy(reply: unknown): Busy | undefined {
  if (!says(reply, 'busy')) return undefined;
  const [, retry, ticket = 0, ahead = 0] = reply;
  const retryMs = integer(retry);
  return {
    status: 'busy',
    retryMs: retryMs < 0 ? Infinity : retryMs,
    ticket: integer(ticket),
    ahead: integer(ahead),
  };
}

export function decodeGone(reply: unknown): Gone | undefined {
  return says(reply, 'gone') ? GONE : undefined;
}

export function decodeRenewal(reply: unknown, { sentAt }: DeliveryFacts): Renewed | Gone {
  if (says(reply, 'gone')) return GONE;
  if (integer(reply) !== 1) throw unexpected(reply);
  return { status: 'renewed', sentAt };
}

export function decodeRelease(reply: unknown, { wasResent }: DeliveryFacts): Released | Gone {
  if (reply === 1) return RELEASED;
  // An earlier copy explains a holder that is gone.
  if (says(reply, 'gone'))
    return wasResent ? RELEASED : reply.length > 1 ? { ...GONE, members: reply.slice(1).map(integer) } : GONE;
  if (integer(reply) !== 1) throw unexpected(reply);
  return RELEASED;
}
