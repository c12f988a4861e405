import type { Command, Driver } from '../base/driver';
import type { Receiver } from '../base/receiver';
import { messageOf } from './failures';
import type { Operation, Script, ScriptReply, ServerFacts } from './operation';

/** What came of a {@link Call}. */
export interface Outcome extends ScriptReply {
  /** Why its durable writes do not count, if they do not: too few replicas have them, or they must be sent again. */
  readonly objection?: Error;
}

type Via = Pick<Driver, 'send'>;

/** Operations of one script, for one master, that travel as one command. */
export class Call implements Command {
  words: string[] = [];
  #isRouted = true;
  #hasSource = false;
  #wasResent = false;
  #hasWitnesses = false;
  #strayCopy: Promise<void> | undefined;

  constructor(
    private readonly script: Script,
    readonly key: string,
    readonly operations: readonly Operation[],
    readonly isAlone = false,
    readonly isRetry = false,
    /** Its slot is on its way to another master, which serves it only after ASKING. */
    readonly isAsking = false,
  ) {}

  /** Whether the Redis client wrote it twice on its own accord. */
  get wasResent(): boolean {
    return this.#wasResent;
  }

  /** Resolves when a copy that was given up for silence is answered at last, or dropped. */
  get strayCopy(): Promise<void> | undefined {
    return this.#strayCopy;
  }

  /** Whether it was built for a server that may evict. */
  get hasWitnesses(): boolean {
    return this.#hasWitnesses;
  }

  /** Whether the server did not know the script, so that it was sent again. */
  get hasSource(): boolean {
    return this.#hasSource;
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

  giveUp(copy: Promise<void>): void {
    this.#strayCopy = copy;
  }

  /** Runs by EVALSHA, and by EVAL if the server does not know the script. */
  start(via: Via, server: ServerFacts, receiver: Receiver<ScriptReply>): void {
    this.#hasWitnesses = server.mayEvict;
    this.#send(via, server).then(
      (reply) => this.#decode(reply, receiver),
      (failure: unknown) => {
        if (this.#hasSource || this.#strayCopy || !messageOf(failure).startsWith('NOSCRIPT'))
          return receiver.reject(failure);
        this.#hasSource = true;
        this.start(via, server, receiver);
      },
    );
  }

  run(via: Via, server: ServerFacts): Promise<ScriptReply> {
    return new Promise((resolve, reject) => this.start(via, server, { resolve, reject }));
  }

  forImportingMaster(): Call {
    return new Call(this.script, this.key, this.operations, false, true, true);
  }

  /** A call with no operations, which only asks the same server for its report. Unless `isRouted`, it names no key. */
  forReport(isRouted = true): Call {
    const call = new Call(this.script, this.key, []);
    call.#isRouted = isRouted;
    return call;
  }

  #send(via: Via, server: ServerFacts): Promise<unknown> {
    try {
      this.words = this.script.encode(this.#isRouted ? this.key : undefined, this.operations, server, this.#hasSource);
      return via.send(this);
    } catch (failure) {
      return Promise.reject(failure);
    }
  }

  #decode(reply: unknown, receiver: Receiver<ScriptReply>): void {
    let decoded: ScriptReply;
    try {
      decoded = this.script.decode(reply, this.operations);
    } catch (failure) {
      return receiver.reject(failure);
    }
    receiver.resolve(decoded);
  }
}

const isDurable = (operation: Operation) => operation.isDurable;

export function isDurableWrite(operation: Operation, result: unknown): boolean {
  return operation.isDurable && !(result instanceof Error) && operation.hasWritten(result);
}
