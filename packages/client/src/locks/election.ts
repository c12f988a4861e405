import { checks, type Election } from '@relatch/core';

const { callback, checkOptions, note, signal } = checks;

/** Checks the arguments of each call, and has only the documented members. */
export function checkedElection(election: Election): Election {
  return {
    name: election.name,
    async lead(fn, options) {
      callback(fn, 'lead()');
      await election.lead(fn, checkOptions(options, { label: note, signal }, 'lead()'));
    },
    leader: () => election.leader(),
    observe: (options) => election.observe(checkOptions(options, { signal }, 'observe()')),
  };
}
