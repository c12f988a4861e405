export { Engine } from './engine';
export {
  ClientClosedError,
  KeyConflictError,
  LockError,
  type LockErrorCode,
  LockLostError,
  LockNotHeldError,
  LockReentryError,
  LockTimeoutError,
  NotReplicatedError,
  RedisUnavailableError,
} from './errors';
export type { Grant } from './holding/grant';
export type { FencedHold, Hold, SimpleHold } from './holding/hold';
export { acquireAll, MultiHold } from './holding/multi';
export { REMOVED } from './holding/tenure';
export { FairMutex } from './kinds/fair';
export { type Holder, isUnmistakable, type LockInfo } from './kinds/inspection';
export type { Kind, KindName, LockKind, Site } from './kinds/kind';
export { Latch } from './kinds/latch';
export { FencedMutex, Mutex } from './kinds/mutex';
export { setLease } from './kinds/parting';
export { ReadWrite } from './kinds/read-write';
export { Permits } from './kinds/semaphore';
export { Simple } from './kinds/simple';
export { BaseHold } from './holding/base-hold';
export { Attempt, Claim } from './ownership/claim';
export { detach, libraryCall, runAsHolder } from './ownership/context';
export { NOWHERE, type Position } from './ownership/frame';
export { findOwnEntry } from './ownership/lookup';
export { Owners } from './ownership/owners';
export { nextTurn } from './support/time';
export type { Command, Driver, Socket, SocketEvents, Topology } from './port';
export { messageOf } from './redis/failures';
export { routingKey, slotOf, tagOf } from './redis/keys';
export { isGone } from './redis/script';
export type { AcquireOptions, LockClientOptions, Settings, Terms, WaitOptions } from './settings';
export { printable, quote } from './support/text';
export { MAX_TIMER_MS } from './support/time';
export { inspect, listLocks } from './survey';
export type { LockEvent, LockEvents } from './telemetry';
