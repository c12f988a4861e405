// `relatch/conformance`: checks of a driver, which any test runner can run.
import { COMMAND_CHECKS } from './commands';
import { LOCK_CHECKS } from './locks';
import { SOCKET_CHECKS } from './sockets';
import { type DriverUnderTest, Trial } from './trial';

export type { DriverUnderTest } from './trial';

/** One check. `run` rejects if the driver fails it, and passes if the driver lacks the capability that it is about. */
export interface DriverCheck {
  readonly name: string;
  readonly run: () => Promise<void>;
}

/**
 * The checks that a driver must pass, against a real server. They may run side by side, take a few seconds at most, and
 * touch only keys that contain `relatch-check:`.
 */
export function driverChecks(subject: DriverUnderTest): DriverCheck[] {
  return Object.entries({ ...COMMAND_CHECKS, ...SOCKET_CHECKS, ...LOCK_CHECKS }).map(([name, check]) => ({
    name,
    run: async () => {
      const trial = new Trial(subject);
      try {
        await check(trial);
      } finally {
        await trial.close();
      }
    },
  }));
}
