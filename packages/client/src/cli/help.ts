export const HELP = `Usage:
  relatch list [PATTERN] [--json]           List held locks whose names match a Redis glob
  relatch show NAME [--json]                Show who holds a lock and how many wait
  relatch unlock NAME [--yes]               Free a lock, whoever holds it
  relatch run NAME [options] -- COMMAND...  Run a command under a lock

Options:
  --url URL            redis://[user:password@]host[:port][/database], or rediss://
                       (default: the variable REDIS_URL)
  --prefix PREFIX      The key prefix that the application puts before lock names
  --json               Print JSON instead of a table
  -y, --yes            Unlock without asking
  -h, --help           Print this help
  -v, --version        Print the version

Options of run:
  --wait DURATION      How long to wait for a busy lock (default: 0)
  --watchdog DURATION  The lease, renewed while the command runs (default: 30s)
  --at-least DURATION  Keep the lock this long, even if the command ends sooner

A duration is 0 or has a unit: 900ms, 30s, 5m, 2h.

Exit status: 1 not done, 64 bad usage, 69 Redis unavailable, 70 lock lost, 75 lock busy.
Otherwise run exits as its command did.`;
