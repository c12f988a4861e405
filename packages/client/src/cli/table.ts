import { printable } from '@relatch/core';
import widthOf from 'string-width';

const GAP = 2;

/** Escapes the cells and aligns them in columns. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths: number[] = [];
  for (const row of cells)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))));
  const pad = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell) + GAP);
  return cells.map((row) => row.map(pad).join('').trimEnd()).join('\n');
}
