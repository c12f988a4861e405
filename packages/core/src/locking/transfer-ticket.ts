// A ticket is `relatch1.<base64url of JSON>.<checksum>`. It may wait in a job queue, so later releases must read it.
import { createHash } from 'node:crypto';
import type { KindName } from '../base/events';
import type { Transferred } from '../base/options';
import { quote } from '../base/text';
import type { LockParameters, LockRef, LockStore } from '../store/lock-store';

const FORMAT = 'relatch1';

type Contents = [
  kind: KindName,
  name: string,
  key: string,
  parameters: LockParameters,
  holderId: string,
  leaseMs: number,
];

export function encodeTicket({ kind, name, key, parameters }: LockRef, { holderId, leaseMs }: Transferred): string {
  const contents: Contents = [kind, name, key, parameters, holderId, leaseMs];
  return withChecksum(Buffer.from(JSON.stringify(contents)).toString('base64url'));
}

export function decodeTicket(given: string, store: Pick<LockStore, 'lockRef'>): { lock: LockRef; adopts: Transferred } {
  const ticket = given.trim();
  const body = ticket.split('.')[1] ?? '';
  if (ticket !== withChecksum(body)) {
    const problem = ticket.startsWith(`${FORMAT}.`) ? 'This ticket is damaged or cut short.' : 'This is not a ticket.';
    throw new TypeError(`${problem} adopt() takes the whole string that hold.transfer() gave.`);
  }
  const [kind, name, key, parameters, holderId, leaseMs] = JSON.parse(
    Buffer.from(body, 'base64url').toString(),
  ) as Contents;
  const lock = store.lockRef(name, kind, parameters);
  if (lock.key === key) return { lock, adopts: { holderId, leaseMs } };
  throw new TypeError(
    `This ticket is for the key ${quote(key)}, but here that lock is ${quote(lock.key)}. Use the sender's keyPrefix.`,
  );
}

function withChecksum(body: string): string {
  return `${FORMAT}.${body}.${createHash('sha256').update(body).digest('base64url').slice(0, 8)}`;
}
