// In a file of its own, so that the mock's slow Lua runs beside the real servers.
import { describeContract } from './support/contract';

describeContract('ioredis-mock', 'embedded');
