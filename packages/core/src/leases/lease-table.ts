import type { LockRef } from '../store/lock-store';
import { Chunk, LeaseRecord, recordBytesFor, type RecordOwner } from './lease-record';

/** Record sizes are multiples of 32 bytes. */
const SIZE_SHIFT = 5;
const RECORDS_PER_CHUNK = { least: 16, most: 16_384 };

interface Pool {
  readonly free: LeaseRecord[];
  capacity: number;
}

/** Hands out records in shared memory, which it adds to as needed. */
export class LeaseTable {
  readonly #poolsBySize: (Pool | undefined)[] = [];

  constructor(private readonly onChunk: (chunk: Chunk) => void) {}

  open({ id, holderPrefix }: RecordOwner, lock: LockRef, holderId: string): LeaseRecord {
    // V8's `startsWith` takes as long as all the rest of a record's work.
    const skipped = holderId.indexOf(holderPrefix) === 0 ? holderPrefix.length : 0;
    const size = ((recordBytesFor(lock, holderId, skipped) - 1) >> SIZE_SHIFT) + 1;
    const pool = (this.#poolsBySize[size] ??= { free: [], capacity: 0 });
    if (pool.free.length === 0) this.#grow(pool, size << SIZE_SHIFT);
    const record = pool.free.pop() as LeaseRecord;
    record.open(id, lock, holderId, skipped);
    return record;
  }

  #grow(pool: Pool, recordBytes: number): void {
    const count = Math.min(RECORDS_PER_CHUNK.most, Math.max(RECORDS_PER_CHUNK.least, pool.capacity));
    const chunk = new Chunk(new SharedArrayBuffer(count * recordBytes), recordBytes);
    for (let index = 0; index < count; index++) pool.free.push(new LeaseRecord(chunk, index * recordBytes, pool.free));
    pool.capacity += count;
    this.onChunk(chunk);
  }
}
