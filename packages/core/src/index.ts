export { type HostAndPort, hostAndPort } from './base/address';
export * as checks from './base/checks';
export { MAX_TIMER_MS, nextTurn, systemClock } from './base/clock';
export type { Access, AddressTable, ClusterDescription, Description, Login, TlsDescription } from './base/description';
export type { Command, Driver, Sentinels, Socket, SocketEvents, Topology } from './base/driver';
export {
  ClientClosedError,
  KeyConflictError,
  LockDeadlockError,
  LockError,
  type LockErrorCode,
  LockLostError,
  LockNotHeldError,
  LockReentryError,
  LockTimeoutError,
  NotReplicatedError,
  RedisUnavailableError,
} from './base/errors';
export type { KindName, LockEvent, LockEvents } from './base/events';
export type { AcquireOptions, LockClientOptions, Settings, WaitOptions } from './base/options';
export { defaultAuthorities, identityOptions, type ServerIdentity } from './base/tls';
export { shapeKeeper } from './base/shapes';
export { routingKey, slotOf, tagOf } from './base/slots';
export { printable, quote } from './base/text';
export { type Election, type LeadOptions, LockElection, type Term } from './locking/election';
export type { FencedHold, Hold, SimpleHold } from './locking/hold';
export { LockManager, type Timing } from './locking/lock-manager';
export type { Maintenance } from './locking/maintenance';
export type { LockCall } from './locking/lock-request';
export { type LockCalls, TaskLock, type Tried } from './locking/task-lock';
export { decodeTicket } from './locking/transfer-ticket';
export { detach } from './ownership/context';
export { managerFor } from './redis-manager';
export { isUnmistakable } from './store/inspection';
export { literalGlob } from './store/keys';
export type { Holder, LockInfo, LockRef } from './store/lock-store';
export { DirectDriver } from './thread/direct-driver';
export { SlotTable } from './thread/slot-table';
export { encodeCommand } from './thread/resp';
export { FinalFailure, harmless, isLoginRefused, messageOf } from './transport/failures';
