// Valkey GLIDE. It reconnects and follows redirections without a sign, so neither a restart nor the server that gave
// an answer could be known, and WAIT would vouch for nothing. Locks therefore go over connections of the library's
// own, made from the client's configuration.
import {
  type ClusterDescription,
  type Command,
  type Description,
  DirectDriver,
  type Driver,
  messageOf,
  type Socket,
  type SocketEvents,
  systemClock,
} from '@relatch/core';
import { databaseIn } from './client-info';
import { accessOf, checkConfiguration, type GlideConfiguration, resolveAddress, seedsOf } from './glide-configuration';
import { loadTemplate, MasterConnections, openAt } from './glide-connections';
import { PrimaryFinder } from './glide-primary';

export type { GlideConfiguration };

/** A `GlideClient` or a `GlideClusterClient`. */
export interface GlideConnection {
  customCommand(words: string[]): Promise<unknown>;
}

/** How GLIDE words NOPERM and an unknown command. */
const NOT_OFFERED = /PermissionDenied|NOPERM|unknown (sub)?command/i;
const REDIRECTION = /^(MOVED|ASK) \d+ (\S+:\d+)/;

/**
 * Makes a driver for one `createLockClient` call. `configuration` is the one that `client` was created with. Locks
 * are kept in the database that the client has selected when the first is asked for.
 */
export function glideDriver(client: GlideConnection, configuration: GlideConfiguration): Driver {
  if (typeof (client as Partial<GlideConnection> | undefined)?.customCommand !== 'function')
    throw new TypeError('glideDriver() takes a GlideClient or a GlideClusterClient. Await createClient() first.');
  checkConfiguration(configuration);
  // Now, or the time that loading takes would count against the first lock's timeout.
  loadTemplate();
  const isCluster = 'pubsubShardChannels' in client;
  return new (isCluster ? GlideClusterDriver : GlideStandaloneDriver)(client, configuration);
}

/** What is the same for one server and for a cluster. */
abstract class GlideDriver {
  protected readonly connections = new MasterConnections((master, events) => this.open(master, events));
  /** It never changes once known, or a lock and its release could go to different databases. */
  protected database: number | undefined;

  constructor(
    private readonly client: GlideConnection,
    protected readonly configuration: GlideConfiguration,
  ) {}

  get isClosed(): boolean {
    return Reflect.get(this.client, 'isClosed') === true;
  }

  abstract open(master: string, events: SocketEvents): Promise<Socket>;

  onBreak(listener: () => void): void {
    // A second lock client would take the news of breaks from the first, and close its connections.
    if (this.connections.onBreak) throw new TypeError('Call glideDriver() once for each createLockClient().');
    this.connections.onBreak = listener;
  }

  async close(): Promise<void> {
    this.connections.close();
  }

  /** Only the server can tell of a SELECT. A fault is not guessed away, since locks would go to the wrong database. */
  protected async learnDatabase(): Promise<number> {
    if (this.database !== undefined) return this.database;
    const info = await this.client.customCommand(['client', 'info']).catch((failure: unknown) => {
      if (!NOT_OFFERED.test(messageOf(failure))) throw failure;
    });
    return (this.database ??= Number(databaseIn(info) ?? this.configuration.databaseId ?? 0));
  }
}

class GlideStandaloneDriver extends GlideDriver implements Driver {
  readonly topology = 'address';
  readonly #primary = new PrimaryFinder(this.configuration);

  send({ words }: Command): Promise<unknown> {
    return this.connections.use('', (socket) => socket.send(words));
  }

  refresh(_key: string, silentSince = -Infinity): void {
    this.connections.dropIfSilent('', silentSince);
  }

  async open(_master: string, events: SocketEvents): Promise<Socket> {
    const database = await this.learnDatabase();
    const address = await this.#primary.find(events.signal);
    return openAt(address, accessOf(this.configuration, address, database), events);
  }

  describe(): Description | undefined {
    const [address, database] = [this.#primary.latest, this.database];
    if (address === undefined || database === undefined) return undefined;
    return { topology: 'address', address, access: accessOf(this.configuration, address, database) };
  }
}

class GlideClusterDriver extends GlideDriver implements Driver {
  readonly topology = 'cluster';
  /** Only for its table of slots. */
  readonly #slots: DirectDriver = new DirectDriver(
    alwaysCurrent(() => this.#describe(0)),
    '',
    systemClock,
  );

  send(command: Command): Promise<unknown> {
    const master = this.masterOf(command.key);
    if (!master) return this.#sendOnceRouted(command);
    return this.connections
      .use(master, (socket) => socket.send(command.words))
      .catch((failure: unknown) => this.#redirect(command, failure));
  }

  masterOf(key: string): string {
    return this.#slots.masterOf(key);
  }

  masters(): string[] {
    return this.#slots.masters();
  }

  refresh(key: string, silentSince = -Infinity): void {
    this.connections.dropIfSilent(this.masterOf(key), silentSince);
    this.#slots.refresh();
  }

  async open(master: string, events: SocketEvents): Promise<Socket> {
    if (!master) throw new Error('No master is known for the slot');
    const { access } = this.#describe(await this.learnDatabase());
    return openAt(resolveAddress(this.configuration, master), access, events);
  }

  describe(): Description | undefined {
    return this.database === undefined ? undefined : this.#describe(this.database);
  }

  override async close(): Promise<void> {
    await Promise.all([super.close(), this.#slots.close()]);
  }

  async #sendOnceRouted(command: Command): Promise<unknown> {
    await this.#slots.prepare();
    if (!this.masterOf(command.key)) throw new Error('No master serves the slot');
    return this.send(command);
  }

  /** Follows one redirection. The core sends the call again after a second. */
  #redirect(command: Command, failure: unknown): Promise<unknown> {
    const [, kind, master] = REDIRECTION.exec(messageOf(failure)) ?? [];
    if (!master) throw failure;
    if (kind === 'MOVED') this.#slots.refresh();
    command.onResend?.();
    return this.connections.use(master, (socket) => {
      // If it fails, so does the command behind it.
      if (kind === 'ASK') socket.send(['asking']).catch(() => {});
      return socket.send(command.words);
    });
  }

  #describe(database: number): ClusterDescription {
    const { configuration } = this;
    const seeds = [...new Set([...seedsOf(configuration), ...this.masters().filter(Boolean)])];
    const addressTable = Object.fromEntries(seeds.map((seed) => [seed, resolveAddress(configuration, seed)]));
    const [named = ''] = Object.values(addressTable);
    return { topology: 'cluster', seeds, addressTable, access: accessOf(configuration, named, database) };
  }
}

/** A description that follows rotated credentials and new masters. */
function alwaysCurrent(describe: () => ClusterDescription): ClusterDescription {
  return {
    topology: 'cluster',
    get seeds() {
      return describe().seeds;
    },
    get addressTable() {
      return describe().addressTable;
    },
    get access() {
      return describe().access;
    },
  };
}
