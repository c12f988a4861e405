import type { Receiver } from '../base/receiver';
import { shapeKeeper } from '../base/shapes';
import type { Call, Outcome } from './call';
import type { Connection } from './connection';
import type { ScriptReply } from './operation';

const keepShape = shapeKeeper();

/** Calls that were written together, and have all been answered or refused. */
export interface Answers {
  /** From after the last of them. */
  readonly report: string;
  readonly hasWrite: boolean;
  /** Whether one had to be sent again with its source, and so came behind whatever followed the round. */
  readonly hasStraggler: boolean;
}

/** The steps of a round, which the owner of the connection supplies. */
export interface RoundSteps {
  /** An open connection that leads to the master. */
  connect(call: Call): Promise<Connection>;
  send(connection: Connection, call: Call, asksForReport: boolean, receiver: Receiver<ScriptReply>): void;
  report(connection: Connection, like: Call): Promise<string>;
  /**
   * Called as soon as the calls are written. Resolves with why their writes do not count, if they do not. `answers`
   * is `undefined` if they all failed.
   */
  check(connection: Connection, answers: Promise<Answers | undefined>): Promise<Error | undefined>;
}

/** A call's part in a round. */
class Member implements Receiver<ScriptReply> {
  reply: ScriptReply | undefined;
  onEnd: (() => void) | undefined;

  constructor(
    readonly call: Call,
    readonly receiver: Receiver<Outcome>,
  ) {
    keepShape(this);
  }

  resolve(reply: ScriptReply): void {
    this.reply = reply;
    this.onEnd?.();
  }

  reject(failure: unknown): void {
    this.onEnd?.();
    this.receiver.reject(failure);
  }
}

/** Runs the calls for one dedicated connection in rounds, each of which has one report, and one WAIT if it needs any. */
export class Rounds {
  #queued: Member[] = [];
  #isRunning = false;

  constructor(
    private readonly steps: RoundSteps,
    /** WAIT blocks the connection, so the calls that arrive during one share the next. */
    private readonly isOneAtATime: boolean,
  ) {}

  run(call: Call, receiver: Receiver<Outcome>): void {
    this.#queued.push(new Member(call, receiver));
    if (!this.#isRunning) void this.#runAll();
  }

  async #runAll(): Promise<void> {
    this.#isRunning = true;
    for (let next = this.#queued[0]; next; next = this.#queued[0]) {
      try {
        const connection = await this.steps.connect(next.call);
        const round = this.#runRound(connection, this.#queued.splice(0));
        if (this.isOneAtATime) await round;
      } catch (failure) {
        for (const member of this.#queued.splice(0)) member.reject(failure);
      }
    }
    this.#isRunning = false;
  }

  async #runRound(connection: Connection, round: Member[]): Promise<void> {
    let objection: Error | undefined;
    try {
      objection = await this.steps.check(connection, this.#exchange(connection, round));
    } catch (failure) {
      for (const { reply, receiver } of round) if (reply) receiver.reject(failure);
      return;
    }
    for (const { reply, receiver } of round) if (reply) receiver.resolve(objection ? { ...reply, objection } : reply);
  }

  async #exchange(connection: Connection, round: Member[]): Promise<Answers | undefined> {
    const last = round.at(-1);
    await new Promise<void>((resolve) => {
      let open = round.length;
      const onEnd = () => {
        if (--open === 0) resolve();
      };
      for (const member of round) {
        member.onEnd = onEnd;
        this.steps.send(connection, member.call, member === last, member);
      }
    });
    const answered = round.find(({ reply }) => reply);
    if (!answered) return undefined;
    const hasStraggler = round.some(({ call }) => call.hasSource);
    const isLast = last?.reply && (!hasStraggler || last.call.hasSource);
    return {
      report: isLast ? (last.reply?.report ?? '') : await this.steps.report(connection, answered.call),
      hasWrite: round.some(({ call, reply }) => reply && call.hasDurableWrite(reply.results)),
      hasStraggler,
    };
  }
}
