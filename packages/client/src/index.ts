export type { Connection, TlsOptions } from '@relatch/adapters';
export {
  type AcquireOptions,
  ClientClosedError,
  type FencedHold,
  type Hold,
  type Holder,
  KeyConflictError,
  type KindName,
  LockDeadlockError,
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
export { createLockClient, type LockClientOptions } from './client';
export { Locked, type LockedDecorator } from './locked';
