export interface HostAndPort {
  readonly host: string;
  readonly port: number;
}

/** Splits `host:port`, where the host may be a bare IPv6 address. */
export function hostAndPort(address: string): HostAndPort {
  const colon = address.lastIndexOf(':');
  return { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
}

/** Applies a client's table of addresses as they are announced, and as they are reached from here. */
export type AddressMap =
  Record<string, HostAndPort | undefined> | ((address: string) => HostAndPort | null | undefined);

export function mapAddress(address: string, map: AddressMap | undefined): HostAndPort {
  return (typeof map === 'function' ? map(address) : map?.[address]) ?? hostAndPort(address);
}
