// What the operating system says about running processes.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';

export interface ProcessInfo {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Whether keys such as Ctrl-C signal its group. */
  readonly isInForeground: boolean;
  /** Whether it was started with that environment variable. */
  readonly hasVariable: (name: string) => boolean;
}

/** Zombies are left out. Empty on a system with neither /proc nor `ps`. */
export function listProcesses(): ProcessInfo[] {
  return existsSync('/proc/self/stat') ? askProc() : askPs();
}

export function hasTerminal(): boolean {
  try {
    closeSync(openSync('/dev/tty', 'r'));
    return true;
  } catch {
    return false;
  }
}

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended, or it is another user's.
  }
}

/** For Linux, where containers often have no `ps`. */
function askProc(): ProcessInfo[] {
  const pids = readdirSync('/proc').filter((entry) => /^\d+$/.test(entry));
  return pids.flatMap((pid) => {
    const stat = readProc(pid, 'stat');
    // The fields follow the program's name, which may itself hold spaces and brackets.
    const [state, parent, group, , , foreground] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return describe([state, pid, parent, group, foreground], () => readProc(pid, 'environ'));
  });
}

function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

function askPs(): ProcessInfo[] {
  const columns = ['stat', 'pid', 'ppid', 'pgid', 'tpgid', 'command'].flatMap((column) => ['-o', `${column}=`]);
  const { stdout } = spawnSync('ps', ['axeww', ...columns], { encoding: 'latin1', maxBuffer: Infinity });
  return (stdout ?? '').split('\n').flatMap((line) => describe(line.trim().split(/\s+/, 5), () => line));
}

function describe([state, pid, parent, group, foreground]: (string | undefined)[], environment: () => string) {
  if (!state || /^[ZX]/.test(state) || !(Number(pid) > 0)) return [];
  return {
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    isInForeground: group === foreground,
    hasVariable: (name: string) => environment().includes(`${name}=`),
  };
}
