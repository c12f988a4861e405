import { createInterface } from 'node:readline';
import {
  type Engine,
  FairMutex,
  isGone,
  isUnmistakable,
  type Kind,
  type LockInfo,
  Permits,
  quote,
  ReadWrite,
  type Site,
} from '@relatch/core';
import type { Invocation } from './arguments';
import { EXIT, Failure } from './failure';
import { detailsOf, findLock } from './look';
import { complain, print, prompt } from './output';

export async function unlock(engine: Engine, { name, yes }: Invocation): Promise<number> {
  const lock = await findLock(engine, name);
  if (!lock) {
    await print(`${quote(name)} is not held.`);
    return EXIT.ok;
  }
  await print(`${detailsOf(lock)}\n`);
  const isDoubtful = !isUnmistakable(lock);
  if (isDoubtful) await complain("That id is neither Relatch's nor Redisson's, so this may be an application's data.");
  const mayFree = (yes && !isDoubtful) || (await confirm(`Free ${quote(name)}? Its holder may still be running.`));
  if (!mayFree) throw new Failure('Nothing was freed.');

  const freed = await release(engine, lock);
  if (freed > 0) {
    await print(lock.kind === 'lock' ? `Freed ${quote(name)}.` : `Freed ${freed} of the holders of ${quote(name)}.`);
  } else if (await findLock(engine, name)) {
    throw new Failure(`${quote(name)} has a new holder by now, so nothing was freed.`);
  } else {
    await print(`${quote(name)} is no longer held.`);
  }
  return EXIT.ok;
}

async function confirm(question: string): Promise<boolean> {
  await prompt(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const answer = await lines[Symbol.asyncIterator]().next();
  lines.close();
  // Only a terminal echoes the line break.
  if (answer.done || !process.stdin.isTTY) await prompt('\n');
  return !answer.done && /^y(es)?$/i.test(answer.value.trim());
}

/** Releases by field, which unlike `forceUnlock` cannot hit a holder that the user has not seen. Returns how many. */
async function release(engine: Engine, lock: LockInfo): Promise<number> {
  const kind = kindOf(lock, engine.site(lock.name));
  const outcomes = lock.holders.map(async ({ id }) => {
    const request = engine.redis.send(lock.name, kind.release(id, false));
    // After a resend, the first copy explains a field that is gone.
    return !isGone(await request.reply) || request.wasResent;
  });
  return (await Promise.all(outcomes)).filter(Boolean).length;
}

function kindOf({ kind, permits = 1 }: LockInfo, site: Site): Kind {
  if (kind === 'read' || kind === 'write') return new ReadWrite(site, kind);
  // Redis does not say whether a lock is fair, and a fair release wakes both kinds of waiter.
  return kind === 'semaphore' ? new Permits(site, permits) : new FairMutex(site);
}
