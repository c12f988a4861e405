import { isIP } from 'node:net';
import tls, { checkServerIdentity, type ConnectionOptions } from 'node:tls';

/** The authorities that this thread trusts by default. `undefined` before Node 22.15, where they cannot be changed. */
export function defaultAuthorities(): string[] | undefined {
  return (tls as { getCACertificates?: () => string[] }).getCACertificates?.();
}

/** The host that the user named, and the name that its certificate must have. */
export interface ServerIdentity {
  readonly host: string;
  readonly name: string;
}

/** Options of `tls.connect` for `host`. A cluster's other nodes may have a certificate for their own address instead. */
export function identityOptions(host: string, expected: ServerIdentity): ConnectionOptions {
  const names = host === expected.host ? [expected.name] : [host, expected.name];
  return {
    // SNI may not be an IP address.
    servername: names.find((name) => !isIP(name)),
    checkServerIdentity(_name, certificate) {
      const mismatches = names.map((name) => checkServerIdentity(name, certificate));
      return mismatches.includes(undefined) ? undefined : mismatches.at(-1);
    },
  };
}
