import type { Anomaly } from '../limits';

export interface Violation {
  problem: string;
  at?: number;
  /** The records that show it. */
  evidence?: object[];
  /** What it may be a case of, if a stated limit could explain it. The cause lies between `since` and `at`. */
  anomalies?: { type: Anomaly; since: number }[];
}
