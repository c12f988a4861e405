import {
  type Position, libraryCall,
  type Engine,
  type Grant,
  inspect,
  type LockInfo,
  type LockKind,
  LockLostError,
  Simple,
} from '@relatch/core';
import { ACQUIRE_OPTIONS, checkOptions, name as checkId, type Order } from '../options';
import { BaseLock } from './base-lock';

const SHAPES: Record<string, LockInfo['kind'][]> = {
  mutex: ['lock'],
  simple: ['simple'],
  read: ['read', 'write'],
  write: ['read', 'write'],
};

/** A lock object for one name. */
abstract class SingleLock extends BaseLock<Grant> {
  readonly #kind: LockKind;

  constructor(engine: Engine, kind: LockKind) {
    super(engine, kind.name, { name: kind.name, namespace: engine.realm(kind.family) });
    this.#kind = kind;
  }

  protected get kind(): LockKind {
    return this.#kind;
  }

  protected take(order: Order, context: Position): Promise<Grant | null> {
    return this.engine.acquire(this.#kind, order, context);
  }

  async isLocked(): Promise<boolean> {
    return (await this.remainTimeToLive()) >= 0;
  }

  async remainTimeToLive(): Promise<number> {
    return Number(await this.engine.ask(this.#kind, this.#kind.timeToLive()));
  }

  forceUnlock(): Promise<boolean> {
    return this.engine.force(this.#kind);
  }

  inspect(): Promise<LockInfo | null> {
    return inspect(this.engine, this.engine.site(this.#kind.name), SHAPES[this.#kind.family] ?? []);
  }
}

/** Any of the locks that live in a hash. */
export class HashLock extends SingleLock {
  unlock(): Promise<void> {
    return this.leave();
  }
}

const SIMPLE_OPTIONS = { ...ACQUIRE_OPTIONS, id: checkId };

export class StringLock extends SingleLock {
  protected override get acquireOptions(): typeof ACQUIRE_OPTIONS {
    return SIMPLE_OPTIONS;
  }

  protected override take(order: Order, context: Position): Promise<Grant | null> {
    return this.engine.acquire(order.id === undefined ? this.kind : this.#withId(order.id), order, context);
  }

  unlock(options?: object): Promise<boolean> {
    return libraryCall((caller) => this.#unlock(options, caller));
  }

  async #unlock(options: unknown, caller: Position): Promise<boolean> {
    const { id } = checkOptions(options, { id: checkId }, 'unlock()');
    const newest = await this.owners.attemptToUnlock(caller);
    const own = newest?.hold;
    if (newest) newest.isAnswered = true;
    // A request that was refused has the same id as the one that it was refused for.
    if (id !== undefined && own?.id !== id && newest?.failure && newest.requestedId === id) return false;
    // The task's own hold comes first even if it is lost: by now the id may be a successor's.
    const hold = id === undefined || own?.id === id ? own : this.engine.tenures.holdWithId(this.kind.key, id);
    if (!hold) return id !== undefined && this.engine.force(this.#withId(id));
    try {
      await hold.release();
      return true;
    } catch (error) {
      if (error instanceof LockLostError) return false;
      throw error;
    }
  }

  #withId(id: string): Simple {
    return new Simple(this.engine.site(this.kind.name), id);
  }
}
