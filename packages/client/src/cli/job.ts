import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@relatch/core';
import { EXIT, Failure, mention, statusOf } from './failure';
import { hasTerminal, listProcesses, signalProcess } from './processes';

const LOOK_EVERY_MS = 25;
/** A process may be stuck in the kernel, or belong to another user. */
const GIVE_UP_KILLING_MS = 2000;

interface Ending {
  readonly status: number;
  readonly wasKilled: boolean;
}

/** A command, and every process that it starts. */
export class Job {
  /** Settles when the command itself ends, or cannot start. */
  readonly ended: Promise<Ending>;
  readonly #child: ChildProcess;
  /** A variable that descendants inherit. It gives them away after they have lost their parent and their group. */
  readonly #mark = `RELATCH_RUN_${randomUUID().replaceAll('-', '')}`;
  /** Node can start a process group only in a new session, which would cut the command off from the terminal. */
  readonly #hasOwnGroup = process.platform !== 'win32' && !hasTerminal();
  #members = new Set<number>();

  constructor([program = '', ...args]: readonly string[]) {
    const env = { ...process.env, [this.#mark]: '1' };
    try {
      this.#child = spawn(program, args, { stdio: 'inherit', detached: this.#hasOwnGroup, env });
    } catch (error) {
      throw startFailure(program, error);
    }
    this.ended = once(this.#child, 'exit').then(
      ([code, signal]) => ({ status: signal ? statusOf(signal) : code, wasKilled: signal !== null }),
      (error: unknown) => Promise.reject(startFailure(program, error)),
    );
    this.#tieToThisProcess();
  }

  /** Sends a signal on to the command, unless the terminal has sent it there too. */
  pass(signal: NodeJS.Signals): void {
    const pid = this.#livePid;
    if (pid === undefined) return;
    const mayBeTyped = !this.#hasOwnGroup && (signal === 'SIGINT' || signal === 'SIGQUIT');
    if (!(mayBeTyped && this.#sharesForeground(pid))) signalProcess(pid, signal);
  }

  /** Asks all its processes to end, and kills those that are left after `graceMs`. */
  async stop(graceMs: number): Promise<void> {
    const killAt = performance.now() + graceMs;
    for (const pid of this.#findMembers()) signalProcess(pid, 'SIGTERM');
    while (this.#members.size > 0 && performance.now() < killAt + GIVE_UP_KILLING_MS) {
      await sleep(LOOK_EVERY_MS);
      const members = this.#findMembers();
      if (performance.now() >= killAt) for (const pid of members) signalProcess(pid, 'SIGKILL');
    }
  }

  get #livePid(): number | undefined {
    const { pid, exitCode, signalCode } = this.#child;
    return exitCode === null && signalCode === null ? pid : undefined;
  }

  #sharesForeground(child: number): boolean {
    const inForeground = listProcesses().filter(({ isInForeground }) => isInForeground);
    return [process.pid, child].every((each) => inForeground.some(({ pid }) => pid === each));
  }

  /** Members are remembered from one look to the next, since the end of a parent hides its children. */
  #findMembers(): Set<number> {
    const processes = listProcesses();
    const ownGroup = this.#hasOwnGroup ? this.#child.pid : undefined;
    const members = new Set(this.#livePid === undefined ? [] : [this.#livePid]);
    for (const { pid, group, hasVariable } of processes) {
      if (this.#members.has(pid) || group === ownGroup || hasVariable(this.#mark)) members.add(pid);
    }
    // A set's iterator also visits what is added on the way.
    for (const member of members) for (const { pid, parent } of processes) if (parent === member) members.add(pid);
    return (this.#members = members);
  }

  /** Nothing renews the lock once this process is killed, so a watcher kills the command when its pipe breaks. */
  #tieToThisProcess(): void {
    const { pid } = this.#child;
    if (pid === undefined) return;
    const script = `read -r line || kill -s KILL -- ${this.#hasOwnGroup ? -pid : pid}`;
    const watcher = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
    // A system without a shell goes without a watcher.
    watcher.on('error', () => {});
    this.#child.once('exit', () => watcher.pid !== undefined && watcher.kill('SIGKILL'));
  }
}

function startFailure(program: string, error: unknown): Failure {
  const { code = messageOf(error) } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return new Failure(`Command ${mention(program)} was not found.`, EXIT.notFound);
  const reason = code === 'EACCES' ? 'permission denied' : code;
  return new Failure(`Command ${mention(program)} cannot be run (${reason}).`, EXIT.cannotExecute);
}
