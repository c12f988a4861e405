import { BreakWatch } from './breaks';

/** The parts of a driver that are the same for any connection that the application owns. A cluster's has more. */
export abstract class BorrowedConnection {
  protected readonly breaks = new BreakWatch();

  masterOf(_key: string): string {
    return '';
  }

  masters(): string[] {
    return [''];
  }

  refresh(_key: string): void {}

  onBreak(listener: () => void): void {
    this.breaks.listen(listener);
  }

  async close(): Promise<void> {
    this.breaks.listen(undefined);
  }
}
