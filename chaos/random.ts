import { seededRandom } from '../test/support/scope';

/** Choices that depend on the seed alone. */
export class Random {
  readonly seed: string;
  readonly #next: () => number;

  constructor(seed: string) {
    this.seed = seed;
    this.#next = seededRandom(seed);
  }

  /** A generator for another task, so that the timing of one task does not change the choices of the next. */
  for(purpose: string | number): Random {
    return new Random(`${this.seed}/${purpose}`);
  }

  chance(probability: number): boolean {
    return this.#next() < probability;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.#next() * (most - least + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]!;
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
