import { BOTH_CLIENTS, libraryOf } from './support/clients';
import { describeContract } from './support/contract';

for (const client of [...BOTH_CLIENTS, 'GLIDE']) {
  // Once any test of a concurrent group has ended, jest may refuse to load a module.
  libraryOf(client);
  describeContract(client, 'one server');
  describeContract(client, 'cluster');
}
