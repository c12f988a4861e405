import type { Command, Driver } from '../base/driver';
import { messageOf } from './failures';
import type { Operation, Script, ScriptReply, ServerFacts } from './operation';

/** What came of a {@link Call}. */
export interface Outcome extends ScriptReply {
  /** Why its durable writes do not count, if they do not: too few replicas have them, or they must be sent again. */
  readonly objection?: Error;
}

/** Operations of one script, for one master, that travel as one command. */
export class Call implements Command {
  words: string[] = [];
  #wasResent = false;
  #hasWitnesses = false;
  #strayCopy: Promise<unknown> | undefined;

  constructor(
    private readonly script: Script,
    readonly key: string,
    readonly operations: readonly Operation[],
    readonly isAlone = false,
    /** Its slot is on its way to another master, which serves it only after ASKING. */
    readonly isAsking = false,
  ) {}

  /** Whether the Redis client wrote it twice on its own accord. */
  get wasResent(): boolean {
    return this.#wasResent;
  }

  /** Settles when a copy that was given up for silence is answered at last, or dropped. */
  get strayCopy(): Promise<unknown> | undefined {
    return this.#strayCopy;
  }

  /** Whether it was built for a server that may evict. */
  get hasWitnesses(): boolean {
    return this.#hasWitnesses;
  }

  get isDurable(): boolean {
    return this.operations.some(isDurable);
  }

  /** Whether any of `results` is a write that counts only once replicas have it. */
  hasDurableWrite(results: readonly unknown[]): boolean {
    return this.operations.some((operation, index) => isDurableWrite(operation, results[index]));
  }

  onResend(): void {
    this.#wasResent = true;
  }

  giveUp(copy: Promise<unknown>): void {
    this.#strayCopy = copy;
  }

  /** Runs by EVALSHA, and by EVAL if the server does not know the script. */
  run(via: Pick<Driver, 'send'>, server: ServerFacts, isRouted = true): Promise<ScriptReply> {
    const { script, operations } = this;
    this.#hasWitnesses = server.mayEvict;
    const key = isRouted ? this.key : undefined;
    const decode = (reply: unknown) => script.decode(reply, operations);
    this.words = script.encode(key, operations, server, false);
    return via.send(this).then(decode, (failure: unknown) => {
      if (!messageOf(failure).startsWith('NOSCRIPT') || this.#strayCopy) throw failure;
      this.words = script.encode(key, operations, server, true);
      return via.send(this).then(decode);
    });
  }

  forImportingMaster(): Call {
    return new Call(this.script, this.key, this.operations, false, true);
  }

  /** A call with no operations, which only asks the same server for its report. */
  forReport(): Call {
    return new Call(this.script, this.key, []);
  }
}

const isDurable = (operation: Operation) => operation.isDurable;

export function isDurableWrite(operation: Operation, result: unknown): boolean {
  return operation.isDurable && !(result instanceof Error) && operation.hasWritten(result);
}
