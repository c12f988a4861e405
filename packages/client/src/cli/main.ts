#!/usr/bin/env node
import { version } from '../../package.json';
import { type Invocation, readArguments } from './arguments';
import { connect, type Session } from './connect';
import { EXIT, explain } from './failure';
import { HELP } from './help';
import { list, show } from './look';
import { complain, print } from './output';
import { run } from './run';
import { unlock } from './unlock';

function perform(session: Session, invocation: Invocation): Promise<number> {
  switch (invocation.verb) {
    case 'list':
      return list(session, invocation);
    case 'show':
      return show(session, invocation);
    case 'unlock':
      return unlock(session, invocation);
    case 'run':
      return run(session, invocation);
  }
}

async function main(): Promise<number> {
  let session: Session | undefined;
  try {
    const invocation = readArguments(process.argv.slice(2), process.env);
    if (invocation === 'help' || invocation === 'version') {
      await print(invocation === 'help' ? HELP : version);
      return EXIT.ok;
    }
    session = await connect(invocation);
    return await perform(session, invocation);
  } catch (error) {
    const { message, status } = explain(error);
    await complain(message);
    return status;
  } finally {
    await session?.locks.shutdown({ graceMs: 0 });
  }
}

// A connection attempt that is still open would keep the process waiting. All output is written by now.
void main().then((status) => process.exit(status));
