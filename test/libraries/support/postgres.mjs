// Just enough of Postgres's protocol for the real driver: every query without parameters gets the same row.
// The probes are about the clients' promises, and an embedded Postgres would make all their transactions take turns.
import { once } from 'node:events';
import { createServer } from 'node:net';

const ROW = { version: 'PostgreSQL 17.0 on x86_64', current_database: 'test', current_schema: 'public' };

const int16 = (value) => Buffer.from([0, value]);
const int32 = (value) => Buffer.from([0, 0, value >> 8, value]);
const text = (value) => Buffer.from(`${value}\0`);

function message(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body]);
}

const [columns, values] = [Object.keys(ROW), Object.values(ROW)];
const READY = message('Z', Buffer.from('I'));
const WELCOME = Buffer.concat([message('R', int32(0)), READY]);
const RESULT = Buffer.concat([
  message('T', int16(columns.length), ...columns.flatMap((column) => [text(column), Buffer.alloc(18)])),
  message('D', int16(values.length), ...values.flatMap((value) => [int32(value.length), Buffer.from(value)])),
  message('C', text('SELECT 1')),
  READY,
]);

// The driver sends one small message and waits for the answer, so a chunk is a message.
const server = createServer((socket) => {
  socket.on('error', () => {});
  socket.once('data', () => {
    socket.write(WELCOME);
    socket.on('data', (chunk) => (chunk.toString('latin1', 0, 1) === 'Q' ? socket.write(RESULT) : socket.end()));
  });
});
await once(server.listen(0, '127.0.0.1'), 'listening');

export const connection = { host: '127.0.0.1', port: server.address().port, user: 'test', ssl: false };
