import type { Call, Outcome } from './call';
import type { RouteContext } from './dedicated-route';
import type { ScriptReply } from './operation';
import { parseStatus } from './server-status';

/** How long a report is believed. A new replica needs longer than this before it could take over. */
const TRUST_MS = 100;

export interface SharedListener {
  /** Judges the reply to a durable call, which has a report unless the last one is still believed. It may throw. */
  readonly onDurableReply: (reply: ScriptReply) => Outcome;
  readonly onFailure: (failure: unknown) => void;
}

/**
 * Runs calls on the application's connection. That may reconnect unseen, to a server that has restarted or to another
 * one, so a durable call asks for a report unless one has just come.
 */
export class SharedRoute {
  #trustedUntil = 0;
  #breaks = 0;
  #strayCopies = 0;

  constructor(
    private readonly context: RouteContext,
    private readonly listener: SharedListener,
  ) {}

  /** Whether the connection still owes an answer to a call that was given up. */
  get isSilent(): boolean {
    return this.#strayCopies > 0;
  }

  onBreak(): void {
    this.#trustedUntil = 0;
    this.#breaks++;
  }

  run(call: Call): Promise<Outcome> {
    const { connector, driver, history } = this.context;
    const [sentAt, breaks] = [connector.clock.now(), this.#breaks];
    const isDurable = call.isDurable;
    const asksForReport = isDurable && sentAt >= this.#trustedUntil;
    const onReply = (reply: ScriptReply): Outcome => {
      if (!isDurable) return reply;
      const isUnbroken = breaks === this.#breaks;
      // A cluster client may be redirected to any master, so there every call asks.
      if (asksForReport && isUnbroken && driver.topology === 'address') this.#trustedUntil = sentAt + TRUST_MS;
      if (asksForReport || (isUnbroken && !call.wasResent && connector.clock.now() < sentAt + 2 * TRUST_MS)) {
        return this.listener.onDurableReply(reply);
      }
      this.#trustedUntil = 0;
      return { ...reply, objection: new Error('the answer may be from another server') };
    };
    return this.#send(call, asksForReport ? history.idToReportAgainst() : undefined, sentAt, onReply);
  }

  /** Asks for a full report. */
  introduce(like: Call): Promise<Outcome> {
    const { connector, history } = this.context;
    const onReply = (reply: ScriptReply) => {
      history.read(reply.report ?? '');
      return reply;
    };
    return this.#send(like.forReport(), history.idToReportAgainst(true), connector.clock.now(), onReply);
  }

  /** Whether the connection leads to the master that was last seen, however late it says so. `undefined` if it does not say. */
  async leadsToMaster(like: Call): Promise<boolean | undefined> {
    const { history } = this.context;
    const { report = '' } = await this.#run(like.forReport(), history.idToReportAgainst(true));
    const status = parseStatus(report);
    return status && status.isMaster && status.details?.runId === history.runId;
  }

  #run(call: Call, knownReplicationId: string | undefined): Promise<ScriptReply> {
    const { driver } = this.context;
    return call.run(driver, {
      isCluster: driver.topology === 'cluster',
      mayEvict: this.context.mayEvict(),
      knownReplicationId,
    });
  }

  /** Gives the call up after a silence. The application's connection cannot be closed, so its copy may still arrive. */
  #send(
    call: Call,
    knownReplicationId: string | undefined,
    sentAt: number,
    onReply: (reply: ScriptReply) => Outcome,
  ): Promise<Outcome> {
    const { connector } = this.context;
    return new Promise((resolve, reject) => {
      const fail = (failure: unknown) => {
        silence.stop();
        this.listener.onFailure(failure);
        reject(failure);
      };
      const copy = this.#run(call, knownReplicationId);
      const silence = connector.timeAnswer(0, () => {
        this.#giveUp(call, copy, sentAt);
        fail(new Error('no reply'));
      });
      copy.then((reply) => {
        silence.stop();
        if (silence.silentMs > 0) connector.noteAnswer(connector.clock.now() - sentAt);
        try {
          if (!call.strayCopy) resolve(onReply(reply));
        } catch (failure) {
          fail(failure);
        }
      }, fail);
    });
  }

  #giveUp(call: Call, copy: Promise<unknown>, sentAt: number): void {
    const onEnd = () => this.#strayCopies--;
    this.#strayCopies++;
    copy.then(onEnd, onEnd);
    call.giveUp(copy);
    this.context.driver.refresh(call.key, sentAt);
  }
}
