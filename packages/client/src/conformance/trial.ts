import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, driverFor } from '@relatch/adapters';
import type { Driver } from '@relatch/core';
import type { LockClient } from '../api';
import { createLockClient, type LockClientOptions } from '../client';

/** Generous, so that a busy machine fails no check. */
export const PATIENCE_MS = 20_000;

/** How the checks reach the server. They close each driver; the Redis clients behind them are yours to close. */
export interface DriverUnderTest {
  /** Returns a new driver, or anything else that `createLockClient` takes. */
  connect(): Connection | Promise<Connection>;
  /** The same, with a password that the server refuses. */
  connectRefused?(): Connection | Promise<Connection>;
}

export type Checks = Record<string, (trial: Trial) => Promise<void>>;

/** What one check has opened. */
export class Trial {
  /** A lock name that nobody else uses. */
  readonly name = `relatch-check:${randomUUID()}`;
  readonly #closer = new AbortController();
  readonly #cleanUps: (() => unknown)[] = [];

  constructor(readonly subject: DriverUnderTest) {}

  /** Aborts when the check is over. */
  get signal(): AbortSignal {
    return this.#closer.signal;
  }

  /** A driver that has connected, and so knows its masters. `key` is {@link name} with the driver's prefix. */
  async driver(): Promise<{ driver: Driver; key: string }> {
    const driver = driverFor(await this.subject.connect());
    this.#cleanUps.push(() => driver.close?.());
    const key = (driver.keyPrefix ?? '') + this.name;
    // A driver may fail a command while it connects, since the core sends it again.
    await evaluate(driver, key, 'return 1').catch(() => evaluate(driver, key, 'return 1'));
    return { driver, key };
  }

  async locks(options?: LockClientOptions, connection = this.subject.connect()): Promise<LockClient> {
    // No check blocks the event loop, so a driver with no `describe` need not be warned each time.
    const client = createLockClient(await connection, { maxBlockMs: 0, commandTimeoutMs: PATIENCE_MS, ...options });
    this.#cleanUps.push(() => client.shutdown({ graceMs: 0 }));
    return client;
  }

  async close(): Promise<void> {
    this.#closer.abort();
    await Promise.all(this.#cleanUps.map(async (cleanUp) => cleanUp()));
  }
}

export function evaluate(driver: Driver, key: string, script: string, ...args: string[]): Promise<unknown> {
  return driver.send({ words: ['eval', script, '1', key, ...args], key });
}

export async function eventually(holds: () => boolean | Promise<boolean>, problem: string): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert.ok(performance.now() < deadline, problem);
    await sleep(50);
  }
}
