import { declareFlags } from './flags';

const USAGE = `COMMAND [options]

Commands:
  relatch list [PATTERN] [--json]           List held locks whose names match a Redis glob
  relatch show NAME [--json]                Show who holds a lock and how many wait
  relatch unlock NAME [--yes]               Free a lock, whoever holds it
  relatch run NAME [options] -- COMMAND...  Run a command under a lock`;

export const HELP = `${declareFlags().usage(USAGE).configureHelp({ helpWidth: 90 }).helpInformation()}
A duration is 0 or has a unit: 900ms, 30s, 5m, 2h.

Exit status: 1 not done, 64 bad usage, 69 Redis unavailable, 70 lock lost, 75 lock busy.
Otherwise run exits as its command did.`;
