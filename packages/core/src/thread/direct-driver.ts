import type { Clock } from '../base/clock';
import type { ClusterDescription, Description } from '../base/description';
import type { Driver, Sentinels, Socket, SocketEvents, Topology } from '../base/driver';
import { slotOf } from '../base/slots';
import { openSocket } from './direct-socket';
import { findMaster, readSlots } from './discovery';

const READ_SLOTS_EVERY_MS = 100;

/** A driver made from another's description. It has no application's connection, so the transport opens its own. */
export class DirectDriver implements Driver {
  readonly topology: Topology;
  readonly sentinels: Sentinels | undefined;
  readonly #closer = new AbortController();
  #slots: string[] | undefined;
  #reading: Promise<void> | undefined;
  #readAt = -Infinity;
  /** Each question goes first to another node, since one that is cut off would give the same old answer for ever. */
  #questions = 0;

  constructor(
    private readonly description: Description,
    readonly keyPrefix: string,
    private readonly clock: Clock,
  ) {
    this.topology = description.topology;
    if (description.topology !== 'sentinel') return;
    this.sentinels = {
      masterName: description.masterName,
      addresses: () => [...description.sentinels],
      open: (address, events) => openSocket(this.#reachable(address), description.sentinelAccess, events),
    };
  }

  get isClosed(): boolean {
    return this.#closer.signal.aborted;
  }

  /** Resolves when {@link masterOf} can answer. */
  async prepare(): Promise<void> {
    if (this.description.topology === 'cluster' && !this.#slots) await this.#readSlots(this.description);
  }

  send(): Promise<never> {
    return Promise.reject(new Error('The renewal thread has no shared connection'));
  }

  masterOf(key: string): string {
    return this.#slots?.[slotOf(key)] ?? '';
  }

  masters(): string[] {
    return this.#slots ? [...new Set(this.#slots)].filter(Boolean) : [''];
  }

  refresh(): void {
    if (this.description.topology !== 'cluster' || this.clock.now() < this.#readAt + READ_SLOTS_EVERY_MS) return;
    this.#readSlots(this.description).catch(() => {});
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    const { description } = this;
    if (description.topology === 'address') return openSocket(description.address, description.access, events);
    if (description.topology === 'sentinel')
      master ||= await findMaster(description, this.#inTurn(description.sentinels), events.signal);
    if (!master) throw new Error('No master serves the slot');
    return openSocket(this.#reachable(master), description.access, events);
  }

  onBreak(): void {}

  async close(): Promise<void> {
    this.#closer.abort();
  }

  #readSlots(description: ClusterDescription): Promise<void> {
    return (this.#reading ??= readSlots(description, this.#inTurn(description.seeds), this.#closer.signal)
      .then((slots) => void (this.#slots = slots))
      .finally(() => {
        this.#reading = undefined;
        this.#readAt = this.clock.now();
      }));
  }

  #inTurn(addresses: readonly string[]): string[] {
    const first = this.#questions++ % addresses.length;
    return [...addresses.slice(first), ...addresses.slice(0, first)].map((address) => this.#reachable(address));
  }

  #reachable(address: string): string {
    const { description } = this;
    return (description.topology !== 'address' && description.addressTable?.[address]) || address;
  }
}
