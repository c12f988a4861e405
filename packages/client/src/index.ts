export type { Connection } from '@relatch/adapters';
export {
  type AcquireOptions,
  ClientClosedError,
  type FencedHold,
  type Hold,
  type Holder,
  KeyConflictError,
  type KindName,
  type LockClientOptions,
  LockError,
  type LockErrorCode,
  type LockEvent,
  type LockEvents,
  type LockInfo,
  LockLostError,
  LockNotHeldError,
  LockReentryError,
  LockTimeoutError,
  NotReplicatedError,
  RedisUnavailableError,
  type SimpleHold,
  type WaitOptions,
} from '@relatch/core';
export type {
  CountDownLatch,
  FencedLockOptions,
  Lock,
  Lockable,
  LockClient,
  MultiLock,
  PermitOptions,
  ReadWriteLock,
  Semaphore,
  SimpleLock,
  SimpleLockOptions,
} from './api';
export { createLockClient } from './client';
export { Locked, type LockedDecorator } from './locked';
