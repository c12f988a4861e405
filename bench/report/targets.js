// What Relatch aims for, on ioredis over loopback. A value is not a number if a library stalled or was left out.
const { table, times } = require('./format');

const atLeast = (title, value, bound, show = times) => ({
  title,
  value,
  show,
  goal: `≥ ${show(bound)}`,
  isMet: value >= bound,
});
const atMost = (title, value, bound, show = times) => ({
  title,
  value,
  show,
  goal: `≤ ${show(bound)}`,
  isMet: value <= bound,
});

function targetsTable(targets) {
  const rows = targets.map(({ title, value, show, goal, isMet }) =>
    Number.isFinite(value) ? [title, show(value), goal, isMet ? 'met' : 'missed'] : [title, '–', goal, 'not measured'],
  );
  return table(['Relatch on ioredis, over loopback', 'Measured', 'Target', 'Result'], rows);
}

module.exports = { atLeast, atMost, targetsTable };
