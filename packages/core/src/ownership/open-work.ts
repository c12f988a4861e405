/** For how many steps each piece of loose work makes it worth reading the stack. */
const PATIENCE = 500;

/** What one function has started that is still under way. It is loose if the function is not known to wait for it. */
export class OpenWork {
  /** The oldest of its calls whose `then` was called, as Bluebird does to wrap a native promise. */
  thenFrom: number | undefined;
  /** The oldest that Bluebird is known to have wrapped. */
  wrappedFrom: number | undefined;
  #count = 0;
  #countAtLastStep = 0;
  /** No later than the serial of the oldest piece. */
  #since = 0;
  #patience = 0;
  /** Once the function has ended, its work is that of a caller. */
  #heir: { readonly work: OpenWork; readonly serial: number } | undefined;

  constructor(private readonly frame: { readonly waitsFrom: number; onIdle(): void }) {}

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  /** For a function that is suspended. */
  get isLoose(): boolean {
    return this.#count > 0 && this.#since < this.frame.waitsFrom;
  }

  open(serial: number, count = 1): void {
    if (this.#heir) return this.#heir.work.open(this.#heir.serial, count);
    const isFirst = this.#count === 0;
    if (isFirst || serial < this.#since) this.#since = serial;
    this.#count += count;
    if (isFirst || serial < this.frame.waitsFrom) this.renewPatience();
  }

  close(): void {
    if (this.#heir) this.#heir.work.close();
    else if (--this.#count === 0) this.frame.onIdle();
  }

  /** `serial` is when the caller that has `work` started this function. */
  bequeath(work: OpenWork, serial: number): void {
    work.open(serial, this.#count);
    this.#heir = { work, serial };
    this.#count = 0;
  }

  /** The function is running, so whatever it has opened since its last step is loose. */
  noteStep(): void {
    if (this.#count > this.#countAtLastStep) this.renewPatience();
    this.#countAtLastStep = this.#count;
  }

  renewPatience(): void {
    this.#patience = Math.max(this.#patience, PATIENCE * this.#count);
  }

  /** Returns false once there is none left. Or one endless job in the background would slow its hold for ever. */
  spendPatience(): boolean {
    if (this.#patience === 0) return false;
    this.#patience--;
    return true;
  }
}
