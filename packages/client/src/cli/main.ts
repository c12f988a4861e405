#!/usr/bin/env node
import type { Engine } from '@relatch/core';
import { version } from '../../package.json';
import { type Invocation, readArguments } from './arguments';
import { connect } from './connect';
import { EXIT, explain } from './failure';
import { HELP } from './help';
import { list, show } from './look';
import { complain, print } from './output';
import { run } from './run';
import { unlock } from './unlock';

function perform(engine: Engine, invocation: Invocation): Promise<number> {
  switch (invocation.verb) {
    case 'list':
      return list(engine, invocation);
    case 'show':
      return show(engine, invocation);
    case 'unlock':
      return unlock(engine, invocation);
    case 'run':
      return run(engine, invocation);
  }
}

async function main(): Promise<number> {
  let engine: Engine | undefined;
  try {
    const invocation = readArguments(process.argv.slice(2), process.env);
    if (invocation === 'help' || invocation === 'version') {
      await print(invocation === 'help' ? HELP : version);
      return EXIT.ok;
    }
    engine = await connect(invocation);
    return await perform(engine, invocation);
  } catch (error) {
    const { message, status } = explain(error);
    await complain(message);
    return status;
  } finally {
    await engine?.shutdown(0);
  }
}

// A connection attempt that is still open would keep the process waiting. All output is written by now.
void main().then((status) => process.exit(status));
