// Writes operations as the words of one script call, and reads its reply. `Library` describes the format.
import { arrayOf } from '../base/maps';
import { isConflict, isSlotMoving } from '../transport/failures';
import type { ScriptCall, ScriptReply } from '../transport/script';
import { companionKey } from './keys';
import type { Effect } from './lua/witness';
import { says, unexpected } from './replies';

export interface CompiledScript {
  readonly source: string;
  readonly sha: string;
}

/** What goes into the words of one `LockOperation`. */
export interface Step {
  readonly invocation: {
    procedure: { name: string; optionalKeyAt: number };
    values: readonly string[];
    keyCount: number;
    width: number;
  };
  readonly key: string;
  readonly effect: Effect;
  readonly holderId: string;
  readonly leaseMs: number;
  readonly lastFailure: unknown;
}

export function encodeCall(call: ScriptCall, { sha, source }: CompiledScript): string[] {
  const operations = call.requests as readonly Step[];
  const words = call.hasSource ? arrayOf('eval', source, '') : arrayOf('evalsha', sha, '');
  if (operations.length === 0) words.push(call.key);
  for (const { invocation, key, effect, lastFailure } of operations) {
    const { procedure, values, keyCount, width } = invocation;
    const omitted = lastFailure !== undefined && isSlotMoving(lastFailure) ? procedure.optionalKeyAt : -1;
    for (let at = 0; at < keyCount; at++) words.push(at === omitted ? key : (values[at] as string));
    for (let at = 0; call.hasWitnesses && at < width; at++)
      words.push(effect === 'none' ? key : companionKey(at === 0 ? key : (values[at] as string), 'witness'));
  }
  words[2] = String(words.length - 3);
  words.push(call.isForCluster ? 'sharded' : 'plain', call.knownReplicationId ?? '');
  let runEnd = 0;
  for (const [index, operation] of operations.entries()) {
    const { procedure, values, keyCount } = operation.invocation;
    if (index === runEnd) {
      while (operations[runEnd]?.invocation.procedure === procedure) runEnd++;
      words.push(procedure.name, `${runEnd - index}`);
    }
    for (let at = keyCount; at < values.length; at++) words.push(values[at] as string);
    if (call.hasWitnesses) words.push(operation.effect, operation.holderId, `${operation.leaseMs}`);
  }
  return words;
}

export function decodeReply(reply: unknown, operations: readonly object[]): ScriptReply {
  if (!Array.isArray(reply)) {
    if (operations.length !== 1) throw unexpected(reply);
    return { report: undefined, results: [reply] };
  }
  const report: unknown = reply.shift();
  const hasReport = typeof report === 'string' && report.startsWith('\n');
  if (reply.length !== operations.length || !(hasReport || report === 0 || report === '0'))
    throw unexpected([report, ...reply]);
  for (let index = 0; index < reply.length; index++) {
    const result: unknown = reply[index];
    if (says(result, 'failed')) reply[index] = failureOf(String(result[1]), operations[index] as Step);
  }
  return { report: hasReport ? report : undefined, results: reply };
}

function failureOf(message: string, { effect }: Step): unknown {
  // Somebody has put other data under the key, so the holder is no more.
  return isConflict(message) && ['renew', 'release', 'move'].includes(effect) ? ['gone'] : new Error(message);
}
