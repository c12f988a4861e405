export interface Violation {
  problem: string;
  at?: number;
  /** The records that show it. */
  evidence?: object[];
}
