import type { Command } from '../base/driver';
import type { Settings } from '../base/options';
import type { Receiver } from '../base/receiver';
import type { Call, Outcome } from './call';
import type { Connection, Connector } from './connection';
import { isNotMaster, isRefusal, messageOf, noWait, Shortfall } from './failures';
import { type MasterCheck, MasterInDoubt, type Requirement } from './master-check';
import type { ScriptReply } from './operation';
import type { Port } from './port';
import { type Answers, Rounds, type RoundSteps } from './rounds';
import type { ServerHistory } from './server-history';
import type { WaitSupport } from './wait-support';

/** While the master is in doubt, a connection this old is opened again, to see whether its address has moved. */
const REOPEN_AFTER_MS = 1000;
/** For a WAIT that is only a try, and must not hold up the one that decides. */
const BRIEF_WAIT_MS = 50;
/** Redis may send a replica that has just loaded nothing until its next acknowledgement, which comes once a second. */
const NEWCOMER_WAIT_MS = 1200;
/** WAIT vouches only for its own connection's writes, and `Driver.send` may use any connection. */
const NO_CONNECTION = 'the driver cannot open a connection for WAIT';

/** What the routes to one master share. */
export interface RouteContext {
  readonly driver: Port;
  readonly settings: Settings;
  readonly connector: Connector;
  readonly history: ServerHistory;
  readonly waitSupport: WaitSupport;
  mayEvict(): boolean;
  onBreak(): void;
  /** Grants go without the replicas' confirmation. */
  readonly onUnconfirmed: (why: string, remedy: string) => void;
}

/** For a write that needs `required` replicas, or an unknown number, and cannot be confirmed: why it does not count, if so. */
export function withoutConfirmation(
  { driver, settings, onUnconfirmed }: RouteContext,
  required: number | undefined,
): Error | undefined {
  if (settings.replicas !== 'auto') return driver.canOpen ? noWait() : new Shortfall(NO_CONNECTION, true);
  if (required === undefined) onUnconfirmed('Redis would not say whether it has replicas', 'Allow INFO and WAIT');
  else if (driver.canOpen) onUnconfirmed('Redis has no WAIT command', 'Allow INFO and WAIT');
  else onUnconfirmed(`Redis has replicas, but ${NO_CONNECTION}`, 'Give the driver an open method');
  return undefined;
}

/** One of the two connections: for durable calls, or for the others, which need not queue behind WAIT. */
type Role = 'durable' | 'other';

interface Opened {
  readonly connection: Connection;
  readonly isReady: Promise<Connection>;
}

/** Runs calls on connections of the library's own, and checks with each round that they lead to the master. */
export class DedicatedRoute {
  readonly #opened = new Map<Role, Opened>();
  readonly #rounds: Record<Role, Rounds>;
  /** How many replicas the last round needed, if it wrote and they confirmed it. The next is likely to be the same. */
  #usualReplicas = 0;
  /** Where Sentinel has said that the master is, while the Redis client may not know yet. */
  #successor = '';
  #isWaiting = false;
  #isClosed = false;

  constructor(
    private readonly context: RouteContext,
    private readonly address: string,
    private readonly check: MasterCheck,
  ) {
    const stepsFor = (role: Role, judge: RoundSteps['check']): RoundSteps => ({
      connect: (call) => this.#connect(role, call),
      send: (connection, call, asksForReport, receiver) => this.#send(connection, call, asksForReport, receiver),
      report: (connection, like) => this.#report(connection, like),
      check: judge,
    });
    this.#rounds = {
      durable: new Rounds(stepsFor('durable', this.#confirm.bind(this)), true),
      other: new Rounds(stepsFor('other', this.#checkMaster.bind(this)), false),
    };
  }

  /** Whether calls are held up by replicas or a failover, rather than by a silent server. */
  get isHoldingUp(): boolean {
    return this.#isWaiting || this.check.isAwaitingVouch;
  }

  run(call: Call, receiver: Receiver<Outcome>): void {
    this.#rounds[call.isDurable ? 'durable' : 'other'].run(call, receiver);
  }

  /** Closes the connections, but for `kept`. The next call opens them again. */
  disconnect(cause?: unknown, kept?: Connection): void {
    for (const { connection } of this.#opened.values()) if (connection !== kept) connection.close(cause);
  }

  close(): void {
    this.#isClosed = true;
    this.disconnect();
    this.check.close();
  }

  #connect(role: Role, call: Call): Promise<Connection> {
    const { connector, driver } = this.context;
    const now = connector.clock.now();
    const known = this.#opened.get(role);
    const isOld = known && now > known.connection.openedAt + REOPEN_AFTER_MS && known.connection.isIdle;
    if (isOld && driver.topology === 'address' && this.check.isInDoubt) known.connection.close();
    if (known && !known.connection.isClosed) return known.isReady;
    if (this.#isClosed) return Promise.reject(new Error('The lock client is closed'));

    const connection = connector.connect(this.#successor || this.address, { onBreak: this.#onBreak });
    const isReady = this.#identify(connection, role, call);
    this.#opened.set(role, { connection, isReady });
    return isReady;
  }

  /** Finds out what the server is before any operation is sent to it. */
  async #identify(connection: Connection, role: Role, call: Call): Promise<Connection> {
    const { settings, waitSupport } = this.context;
    try {
      if (role === 'durable' && settings.replicas !== 0 && !waitSupport.isMissing) await waitSupport.probe(connection);
      await this.#assess(connection, await this.#report(connection, call));
      return connection;
    } catch (failure) {
      connection.close(failure);
      throw failure;
    }
  }

  #send(connection: Connection, call: Call, asksForReport: boolean, receiver: Receiver<ScriptReply>): void {
    const { context } = this;
    const send = ({ words }: Command) =>
      call.isAsking
        ? Promise.all([connection.send(['asking']), connection.send(words)]).then(([, reply]) => reply)
        : connection.send(words);
    const server = {
      isCluster: context.driver.topology === 'cluster',
      mayEvict: context.mayEvict(),
      knownReplicationId: asksForReport ? this.check.idToReportAgainst : undefined,
    };
    const reject = (failure: unknown) => {
      // The credentials of a connection may lapse, and a new one gets the latest.
      if (isNotMaster(failure) || /^(NOAUTH|WRONGPASS)/.test(messageOf(failure))) this.#lookAgain(failure);
      receiver.reject(failure);
    };
    call.start({ send }, server, { resolve: (reply) => receiver.resolve(reply), reject });
  }

  #report(connection: Connection, like: Call): Promise<string> {
    // A cluster node would redirect a call for its report, if that named a key.
    const call = like.forReport(this.context.driver.topology !== 'cluster');
    return new Promise((resolve, reject) =>
      this.#send(connection, call, true, { resolve: ({ report }) => resolve(report ?? ''), reject }),
    );
  }

  async #assess(connection: Connection, report: string): Promise<Requirement> {
    const { history } = this.context;
    // Its report may be older than one from the master's successor.
    connection.throwIfClosed();
    const { masterChanges } = history;
    try {
      const assessing = this.check.assess(connection, report);
      if (history.masterChanges !== masterChanges) this.disconnect(undefined, connection);
      return await assessing;
    } catch (failure) {
      if (!isRefusal(failure)) this.#lookAgain(failure);
      throw failure;
    }
  }

  async #checkMaster(connection: Connection, answering: Promise<Answers | undefined>): Promise<undefined> {
    const answers = await answering;
    if (answers) await this.#assess(connection, answers.report);
  }

  async #confirm(connection: Connection, answering: Promise<Answers | undefined>): Promise<Error | undefined> {
    const { connector, history, settings, waitSupport } = this.context;
    // A WAIT right behind the calls saves a round trip. Their report then says whether it asked for enough.
    const earlyWait = this.#waitEarly(connection);
    const answers = await answering;
    if (!answers) return undefined;
    const { report, hasWrite, hasStraggler } = answers;
    const { replicas, objection, obstacle } = await this.#assess(connection, report);
    const online = hasWrite && !waitSupport.isMissing ? this.check.takeReplicasToPrompt() : 0;
    if (online > 0) await this.#awaitNewcomer(connection, online);
    if (!hasWrite || objection) return objection;
    if (replicas === 0) return undefined;
    if (replicas === undefined || waitSupport.isMissing) return withoutConfirmation(this.context, replicas);

    const timeoutMs = settings.replicaTimeoutMs;
    const [offset, since] = [history.status?.offset ?? 0, connector.clock.now()];
    this.#isWaiting = true;
    try {
      let confirmed = earlyWait && !hasStraggler ? await earlyWait : 0;
      if (confirmed < replicas) confirmed = await waitSupport.wait(connection, replicas, timeoutMs);
      this.check.noteWait(confirmed, offset, since);
      if (confirmed >= replicas) return void (this.#usualReplicas = replicas);
      // Perhaps the replicas follow another master by now.
      connection.close();
      return new Shortfall(
        `${confirmed} of ${replicas} replicas confirmed it in ${timeoutMs} ms${obstacle ? `, and ${obstacle}` : ''}`,
      );
    } catch (failure) {
      this.#lookAgain(failure);
      throw failure;
    } finally {
      this.#isWaiting = false;
    }
  }

  /** A replica that is ready could be promoted, and looks like one that is loading. So it gets one chance to confirm. */
  async #awaitNewcomer(connection: Connection, online: number): Promise<void> {
    const { settings, waitSupport } = this.context;
    const ms = Math.ceil(Math.min(NEWCOMER_WAIT_MS, settings.watchdogTimeoutMs / 12));
    this.#isWaiting = true;
    try {
      await waitSupport.wait(connection, online, ms);
    } finally {
      this.#isWaiting = false;
    }
  }

  #waitEarly(connection: Connection): Promise<number> | undefined {
    const replicas = this.#usualReplicas;
    this.#usualReplicas = 0;
    // The WAIT that decides will meet the same failure.
    return replicas > 0 ? this.context.waitSupport.wait(connection, replicas, BRIEF_WAIT_MS).catch(() => 0) : undefined;
  }

  /** Grants, renewals and releases follow the master together, so both connections go. */
  #lookAgain(cause: unknown): void {
    this.#successor =
      cause instanceof MasterInDoubt && this.context.driver.topology === 'sentinel' ? cause.successor : '';
    this.disconnect(cause);
    // The Sentinel that the Redis client asks may be one that has not heard.
    if (isNotMaster(cause)) void this.check.locate()?.then((address) => (this.#successor = address));
  }

  readonly #onBreak = (cause: unknown): void => {
    this.#lookAgain(cause);
    this.context.onBreak();
  };
}
