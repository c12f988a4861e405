import { quote } from '../../base/text';
import type { WaitStore } from '../../store/lock-store';
import type { Cycle, Edge } from './wait-graph';

const MOST_SHOWN = 32;

/** Names the locks and processes of a cycle, starting from its victim. */
export function describeCycle([own, ...others]: Cycle, store: Pick<WaitStore, 'nameOf'>): string {
  const name = (key: string, turn: string) => `${turn === '' ? '' : 'a turn in '}${quote(store.nameOf(key))}`;
  const where = ({ record }: Edge) => `${quote(record.host)} pid ${record.pid}`;
  const step = ({ key, wait }: Edge) => `holds ${name(key, wait.blocks)} and waits for ${name(wait.key, wait.turn)}`;
  const steps = [
    `this task (${where(own)}) ${step(own)}`,
    ...others.slice(0, MOST_SHOWN).map((edge) => `a task (${where(edge)}) ${step(edge)}`),
  ];
  if (others.length > MOST_SHOWN) steps.push(`and so do ${others.length - MOST_SHOWN} more`);
  return steps.join('; ');
}
