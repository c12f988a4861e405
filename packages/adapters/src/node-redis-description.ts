// How a node-redis client connects, as plain data.
import type { Access, Description } from '@relatch/core';
import { assertData, describeTls, joinAddress } from './describe';
import type { NodeRedisClient } from './node-redis-copy';
import { latestLogin } from './node-redis-credentials';

type Options = NodeRedisClient['options'];

/** `database` is the one that the application has selected, if that is known. */
export function describeNodeRedis(options: Options, database: number | undefined): Description {
  const access = accessOf(options);
  return {
    topology: 'address',
    address: joinAddress(options?.socket),
    access: { ...access, database: database ?? access.database },
    isDatabaseGuessed: database === undefined,
  };
}

export function accessOf({ socket = {}, username, password, database, credentialsProvider }: Options = {}): Access {
  assertData(socket);
  const provided = credentialsProvider && latestLogin(credentialsProvider);
  // From version 5, a client makes a provider of its own from a password.
  const given = password || !credentialsProvider ? { username, password } : undefined;
  return {
    logins: [provided ?? [], given ?? []].flat(),
    database: Number(database ?? 0),
    path: socket.path,
    family: socket.family,
    tls: socket.tls ? describeTls(socket) : undefined,
  };
}
