// In a file of its own, so that the mock's slow Lua runs beside the real servers.
import { describeContract } from './support/contract';

// That Lua can block the event loop for longer than a test's lease. This clock moves a step at a time, and so stops then.
jest.useFakeTimers({ advanceTimers: true, doNotFake: ['nextTick', 'queueMicrotask', 'setImmediate'] });

describeContract('ioredis-mock', 'embedded');
