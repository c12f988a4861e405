// Sends through ioredis's own Command class. That skips the key prefix, which the core has applied already, and
// shows each write to the socket, which is the only sign that ioredis has resent a command.
import type { Writable } from 'node:stream';
import { type Command, encodeCommand, shapeKeeper, slotOf } from '@relatch/core';

interface NativeCommand {
  args: string[];
  readonly promise: Promise<unknown>;
  reject(error: Error): void;
  transformReply(reply: unknown): unknown;
  toWritable(stream: Writable): unknown;
}

type NativeClass = new (name: string, args: string[], options: object) => NativeCommand;

export interface Commander {
  readonly options: {
    host?: string;
    port?: number;
    db?: number;
    username?: string;
    password?: string;
    connectionName?: string;
    keyPrefix?: string | Buffer;
    sentinels?: unknown;
    autoResendUnfulfilledCommands?: boolean;
  };
  ping(): unknown;
  sendCommand(command: NativeCommand): unknown;
}

const TEXT_REPLY = { replyEncoding: 'utf8' };
const keepShape = shapeKeeper();
const watchedClasses = new WeakMap<NativeClass, ReturnType<typeof watchedClass>>();
const unanswered = new WeakMap<Writable, Set<NativeCommand>>();

export function commandSender(client: Commander): (command: Command) => Promise<unknown> {
  const Native = nativeClassOf(client);
  const Watched = watchedClasses.get(Native) ?? watchedClass(Native);
  watchedClasses.set(Native, Watched);
  // Told not to resend but free to reconnect, ioredis 5 leaves the commands of a lost connection pending for ever.
  const forgets = client.options.autoResendUnfulfilledCommands === false;
  return (command) => {
    const native = new Watched(command, forgets);
    client.sendCommand(native);
    return native.promise;
  };
}

/** The class is not reachable from a client, and importing it could give another version's. */
function nativeClassOf(client: Commander): NativeClass {
  let sample: NativeCommand | undefined;
  const decoy = Object.create(client, {
    options: { value: {} },
    sendCommand: { value: (command: NativeCommand) => (sample = command) },
  }) as Commander;
  decoy.ping();
  if (!sample) throw new TypeError('This ioredis client has replaced its commands, so Relatch cannot use it.');
  return sample.constructor as NativeClass;
}

function watchedClass(Native: NativeClass) {
  return class extends Native {
    #command: Command | undefined;
    readonly #failsWithStream: boolean;
    #wasWritten = false;

    constructor(command: Command, failsWithStream: boolean) {
      // The constructor would flatten and stringify the arguments, which are strings already.
      super(command.words[0] ?? '', [], TEXT_REPLY);
      this.args = command.words.slice(1);
      this.#command = command;
      this.#failsWithStream = failsWithStream;
      keepShape(this);
    }

    getSlot(): number {
      return slotOf(this.#command?.key ?? '');
    }

    /** ioredis's record of a command tends to land in the old generation, and would drag the whole batch there. */
    override transformReply(reply: unknown): unknown {
      this.#command = undefined;
      this.args = [];
      return super.transformReply(reply);
    }

    override toWritable(stream: Writable): unknown {
      if (this.#wasWritten) this.#command?.onResend?.();
      this.#wasWritten = true;
      if (this.#failsWithStream) failWithStream(this, stream);
      // ioredis makes a system call for every command. Corked, those of one tick share one.
      if (!this.#command?.isAlone && !stream.writableCorked) {
        stream.cork();
        // Not `process.nextTick`, which fake timers replace.
        void Promise.resolve(stream).then(uncork);
      }
      return this.#command ? encodeCommand(this.#command.words) : super.toWritable(stream);
    }
  };
}

function uncork(stream: Writable): void {
  stream.uncork();
}

function failWithStream(command: NativeCommand, stream: Writable): void {
  const commands = unanswered.get(stream) ?? new Set();
  if (!unanswered.has(stream)) {
    unanswered.set(stream, commands);
    stream.once('close', () => commands.forEach((each) => each.reject(new Error('connection closed'))));
  }
  const forget = () => commands.delete(command);
  commands.add(command);
  command.promise.then(forget, forget);
}
