import type { Receiver } from '../base/receiver';
import { shapeKeeper } from '../base/shapes';
import type { Call, Outcome } from './call';
import type { RouteContext } from './dedicated-route';
import type { ScriptReply, ServerFacts } from './operation';
import { parseStatus } from './server-status';
import type { SilenceTimer } from './silence';

/** How long a report is believed. A new replica needs longer than this before it could take over. */
const TRUST_MS = 100;
/** At this age one call asks for the next report, or else every call would until the first was answered. */
const REFRESH_MS = 80;
/** node-redis writes about 200 operations in a turn of the event loop, and the application's commands wait behind them. */
const CROWD = 512;

const keepShape = shapeKeeper();

export interface SharedListener {
  /** Judges the reply to a durable call, which has a report unless the last one is still believed. It may throw. */
  readonly onDurableReply: (reply: ScriptReply) => Outcome;
  readonly onFailure: (failure: unknown) => void;
}

/** What an {@link Exchange} tells its route. */
interface ExchangeHost {
  /** It may throw. */
  judge(exchange: Exchange, reply: ScriptReply): Outcome;
  onFailure(failure: unknown): void;
  onStrayCopy(exchange: Exchange, copy: Promise<void>): void;
  /** How many operations have had no answer yet. */
  underWay: number;
}

/** One call and its answer. The application's connection cannot be closed, so after a silence the call may still arrive. */
class Exchange implements Receiver<ScriptReply> {
  readonly #silence: SilenceTimer;
  #endStrayCopy: (() => void) | undefined;

  constructor(
    private readonly host: ExchangeHost,
    private readonly connector: RouteContext['connector'],
    readonly call: Call,
    readonly sentAt: number,
    /** How often the connection had broken by then. */
    readonly breaks: number,
    readonly asksForReport: boolean,
    private readonly receiver: Receiver<Outcome>,
  ) {
    this.#silence = connector.timeAnswer(0, () => this.#giveUp(), sentAt);
    host.underWay += call.operations.length;
    keepShape(this);
  }

  resolve(reply: ScriptReply): void {
    this.#end();
    if (this.#silence.silentMs > 0) this.connector.noteAnswer(this.connector.clock.now() - this.sentAt);
    if (this.#endStrayCopy) return this.#endStrayCopy();
    let outcome: Outcome;
    try {
      outcome = this.host.judge(this, reply);
    } catch (failure) {
      return this.#fail(failure);
    }
    this.receiver.resolve(outcome);
  }

  reject(failure: unknown): void {
    this.#end();
    this.#fail(failure);
  }

  #end(): void {
    this.#silence.stop();
    this.host.underWay -= this.call.operations.length;
  }

  #fail(failure: unknown): void {
    this.host.onFailure(failure);
    if (this.#endStrayCopy) this.#endStrayCopy();
    else this.receiver.reject(failure);
  }

  #giveUp(): void {
    const failure = new Error('no reply');
    this.host.onStrayCopy(this, new Promise((resolve) => (this.#endStrayCopy = resolve)));
    this.host.onFailure(failure);
    this.receiver.reject(failure);
  }
}

/**
 * Runs calls on the application's connection. That may reconnect unseen, to a server that has restarted or to another
 * one, so a durable call asks for a report unless one has just come.
 */
export class SharedRoute {
  readonly #host: ExchangeHost;
  #trustedUntil = 0;
  #refreshAt = 0;
  #breaks = 0;
  #strayCopies = 0;

  constructor(
    private readonly context: RouteContext,
    private readonly address: string,
    private readonly listener: SharedListener,
  ) {
    this.#host = {
      judge: (exchange, reply) => this.#judge(exchange, reply),
      onFailure: listener.onFailure,
      onStrayCopy: (exchange, copy) => this.#onStrayCopy(exchange, copy),
      underWay: 0,
    };
  }

  /** Whether the connection still owes an answer to a call that was given up. */
  get isSilent(): boolean {
    return this.#strayCopies > 0;
  }

  get isCrowded(): boolean {
    return this.#host.underWay >= CROWD;
  }

  onBreak(): void {
    this.#trustedUntil = 0;
    this.#breaks++;
  }

  run(call: Call, now: number, receiver: Receiver<Outcome>): void {
    const asksForReport = call.isDurable && (call.isRetry || now >= this.#trustedUntil || now >= this.#refreshAt);
    if (asksForReport) this.#refreshAt = now + REFRESH_MS;
    this.#send(call, now, asksForReport ? this.context.history.idToReportAgainst() : undefined, receiver);
  }

  /** Asks for a full report. */
  introduce(like: Call): Promise<Outcome> {
    const { connector, history } = this.context;
    return new Promise((resolve, reject) =>
      this.#send(like.forReport(), connector.clock.now(), history.idToReportAgainst(true), { resolve, reject }),
    );
  }

  /** Whether the connection leads to the master that was last seen, however late it says so. `undefined` if it does not say. */
  async leadsToMaster(like: Call): Promise<boolean | undefined> {
    const { driver, history } = this.context;
    const { report = '' } = await like.forReport().run(driver, this.#facts(history.idToReportAgainst(true)));
    const status = parseStatus(report);
    return status && status.isMaster && status.details?.runId === history.runId;
  }

  #facts(knownReplicationId: string | undefined): ServerFacts {
    const { context } = this;
    return { isCluster: context.driver.topology === 'cluster', mayEvict: context.mayEvict(), knownReplicationId };
  }

  #send(call: Call, now: number, knownReplicationId: string | undefined, receiver: Receiver<Outcome>): void {
    const { connector, driver } = this.context;
    const asksForReport = knownReplicationId !== undefined;
    const exchange = new Exchange(this.#host, connector, call, now, this.#breaks, asksForReport, receiver);
    call.start(driver, this.#facts(knownReplicationId), exchange);
  }

  #judge({ call, sentAt, breaks, asksForReport }: Exchange, reply: ScriptReply): Outcome {
    const { connector, driver, history } = this.context;
    if (call.operations.length === 0) history.read(reply.report ?? '');
    if (!call.isDurable) return reply;
    // A cluster client that is redirected writes the call again, and may have learnt of another master before that.
    const isSameServer = breaks === this.#breaks && !call.wasResent && driver.masterOf(call.key) === this.address;
    if (asksForReport) this.#trustedUntil = isSameServer ? sentAt + TRUST_MS : 0;
    else if (!isSameServer || connector.clock.now() >= sentAt + 2 * TRUST_MS) {
      this.#trustedUntil = 0;
      return { ...reply, objection: new Error('the answer may be from another server') };
    }
    return this.listener.onDurableReply(reply);
  }

  #onStrayCopy({ call, sentAt }: Exchange, copy: Promise<void>): void {
    this.#strayCopies++;
    void copy.then(() => this.#strayCopies--);
    call.giveUp(copy);
    this.context.driver.refresh(call.key, sentAt);
  }
}
