/** The parts of a driver that are the same for any connection that the application owns and that is not a cluster. */
export abstract class BorrowedConnection {
  masterOf(_key: string): string {
    return '';
  }

  masters(): string[] {
    return [''];
  }

  refresh(_key: string): void {}

  async close(): Promise<void> {}
}
