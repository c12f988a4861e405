import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { addressOf, driverFor } from '@relatch/adapters';
import { type Driver, LockManager, type Maintenance, messageOf } from '@relatch/core';
import type { LockClient } from '../api';
import { lockClientOn } from '../client';
import { checkSettings, pem } from '../options';
import type { Invocation } from './arguments';
import { EXIT, Failure, mention, usageFailure } from './failure';

const FIRST_ANSWER_MS = 5000;
const ERROR_REPLY = /^[A-Z]+ /;

/** What the commands work through: the public API, and one door to what that lacks. */
export interface Session {
  readonly locks: LockClient;
  readonly maintenance: Maintenance;
}

/** Gives up at the first network fault, which at this point most likely means a wrong URL. Later ones are retried. */
export async function connect({ url, ca, prefix, name, watchdogMs }: Invocation): Promise<Session> {
  const driver = driverAt(url, ca);
  const silence = sleep(FIRST_ANSWER_MS, `no answer in ${FIRST_ANSWER_MS / 1000} s`);
  const fault = await Promise.race([networkFault(driver, prefix + name), silence]);
  if (fault !== undefined) {
    const advice = /certificate|altnames/i.test(fault)
      ? "Check the host's name, and pass a private authority with --ca."
      : 'Check the host, the port, and whether it needs redis:// or rediss://.';
    throw new Failure(`Cannot reach Redis at ${addressOf(url)} (${fault}). ${advice}`, EXIT.unavailable);
  }
  // The job is another process, so nothing blocks this one.
  const settings = checkSettings({ keyPrefix: prefix, watchdogTimeoutMs: watchdogMs, maxBlockMs: 0 });
  const manager = new LockManager(driver, settings);
  return { locks: lockClientOn(manager), maintenance: manager.maintenance };
}

function driverAt(url: string, caFile: string | undefined): Driver {
  const tls = caFile === undefined ? undefined : { ca: readAuthority(caFile) };
  try {
    return driverFor(url, { tls });
  } catch (error) {
    throw usageFailure(messageOf(error));
  }
}

function readAuthority(file: string): string {
  try {
    return pem(readFileSync(file), '--ca');
  } catch (error) {
    // The system's own message repeats the path, which may be a misplaced URL.
    const { code = 'not PEM' } = error as NodeJS.ErrnoException;
    throw usageFailure(`--ca takes a PEM file, and cannot use ${mention(file)} (${code}).`);
  }
}

async function networkFault(driver: Driver, key: string): Promise<string | undefined> {
  try {
    await driver.send({ words: ['exists', key], key });
    return undefined;
  } catch (failure) {
    // The first real command meets a refusal again, and the library knows which to wait out and how to word the rest.
    const hasAnswered = driver.topology === 'cluster' || ERROR_REPLY.test(messageOf(failure));
    return hasAnswered ? undefined : messageOf(failure).trim();
  }
}
