// How the command fails: one line, and an exit status.
import { constants } from 'node:os';
import { KeyConflictError, LockError, LockLostError, messageOf, quote } from '@relatch/core';

/** From 64 to 75 as in sysexits.h, and above that as in a shell. */
export const EXIT = {
  ok: 0,
  notDone: 1,
  usage: 64,
  unavailable: 69,
  lost: 70,
  busy: 75,
  cannotExecute: 126,
  notFound: 127,
} as const;

export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number = EXIT.notDone,
  ) {
    super(message);
  }
}

export function usageFailure(problem: string): Failure {
  return new Failure(problem, EXIT.usage);
}

export function statusOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** Quotes an argument, unless it could be a misplaced URL with a password in it. */
export function mention(argument: string): string {
  return /@|:\/\/|password=/i.test(argument) ? '(hidden, since it may hold a password)' : quote(argument);
}

/** The library's messages advise on its API, so here they keep only what helps on a command line. */
export function explain(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof LockError)) return new Failure(messageOf(error));
  const name = quote(error.lockName);
  const problem = error.message.replace(`Lock ${name}: `, '').replace(/, or set the option .*/, '.');
  if (error instanceof KeyConflictError) return new Failure(`${name}: ${problem.replace('keyPrefix', '--prefix')}`);
  if (error instanceof LockLostError) return new Failure(`Lock ${name}: ${problem.split('. ')[0]}.`, EXIT.lost);
  const hint = /unknown command .evalsha/i.test(problem) ? ' If this is a Sentinel, add --sentinel MASTER.' : '';
  return new Failure(problem + hint, EXIT.unavailable);
}
