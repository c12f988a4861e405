export interface HostAndPort {
  readonly host: string;
  readonly port: number;
}

/** Splits `host:port`, where the host may be a bare IPv6 address. */
export function hostAndPort(address: string): HostAndPort {
  const colon = address.lastIndexOf(':');
  return { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
}
