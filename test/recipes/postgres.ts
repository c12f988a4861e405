// A stand-in for Postgres with one row, for the real driver. As under READ COMMITTED, a write is seen by others only
// once its COMMIT has ended, and that takes a while.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { sleep } from '../support/scope';

const COMMIT_MS = 25;
const INT4 = 23;

const int16 = (value) => Buffer.from([value >> 8, value]);
const int32 = (value) => Buffer.from([value >> 24, value >> 16, value >> 8, value]);
const text = (value) => Buffer.from(`${value}\0`);

function message(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body]);
}

function row(column, type, value) {
  const description = [text(column), Buffer.alloc(6), int32(type), Buffer.alloc(8)];
  return [message('T', int16(1), ...description), message('D', int16(1), int32(value.length), Buffer.from(value))];
}

/** The driver's messages. The first has no type. */
async function* messagesFrom(socket) {
  let [buffer, typeLength] = [Buffer.alloc(0), 0];
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length >= typeLength + 4) {
      const end = typeLength + buffer.readInt32BE(typeLength);
      if (buffer.length < end) break;
      yield { type: buffer.toString('latin1', 0, typeLength), body: buffer.subarray(typeLength + 4, end) };
      [buffer, typeLength] = [buffer.subarray(end), 1];
    }
  }
}

/** Of a Bind with no names. */
function firstParameter(body) {
  const at = 6 + 2 * body.readInt16BE(2);
  return body.toString('latin1', at + 4, at + 4 + body.readInt32BE(at));
}

/** Resolves with a URL. */
export async function startPostgres(scope) {
  let committed = '0';

  async function serve(socket) {
    let written, statement, parameter;
    async function run(sql) {
      if (sql.startsWith('select version')) return row('version', 0, 'PostgreSQL 17.0 on x86_64');
      if (sql.startsWith('select')) return row('balance', INT4, written ?? committed);
      if (sql.startsWith('update')) written = parameter;
      if (sql.startsWith('COMMIT')) committed = (await sleep(COMMIT_MS, written)) ?? committed;
      if (/^(COMMIT|ROLLBACK)/.test(sql)) written = undefined;
      return [];
    }
    const ready = message('Z', Buffer.from('I'));
    async function answer(sql) {
      const done = message('C', text(`${/\w+/.exec(sql)[0].toUpperCase()} 1`));
      socket.write(Buffer.concat([...(await run(sql)), done, ready]));
    }
    for await (const { type, body } of messagesFrom(socket)) {
      if (type === '') socket.write(Buffer.concat([message('R', int32(0)), ready]));
      if (type === 'Q') await answer(body.toString());
      if (type === 'P') statement = body.toString('utf8', 1);
      if (type === 'B') parameter = firstParameter(body);
      if (type === 'S') await answer(statement);
    }
  }

  // A connection breaks when its process is killed.
  const server = createServer({ noDelay: true }, (socket) => void serve(socket).catch(() => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  scope.onClose(() => server.close());
  return `postgres://test@127.0.0.1:${server.address().port}/test`;
}
