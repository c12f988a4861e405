// What the cases that compare libraries have in common.
const { runContest } = require('../harness/contest');
const { startRoutes } = require('../harness/routes');
const { cells, milliseconds, table } = require('../report/format');

/** Runs a trial over loopback and through the link, and returns ways to present the outcome. */
async function compare({ scope, flags, libraries }, trial, { isPinned = false } = {}) {
  const { server, setups } = await startRoutes(scope);
  const figuresOf = await runContest(flags, trial, { libraries, setups, pinnedWith: isPinned ? [server] : undefined });
  const figure = (libraryId, name) => figuresOf(libraryId, 'loopback')?.[name];
  const headingOf = ({ title, roundTripMs }) => `${title} (PING takes ${milliseconds(roundTripMs)})`;
  const tableOf = (head, cellsOf) =>
    table(
      head,
      libraries.map(({ id, title }) => [title, ...cellsOf(id)]),
    );

  return {
    setups,
    figuresOf,
    figure,
    /** Ours to a peer's, over loopback. */
    ratio: (name, peerId) => figure('relatch', name) / figure(peerId, name),
    /** For a single figure: one table, with a column for each route. */
    table: (heading, show) =>
      tableOf([heading, ...setups.map(headingOf)], (id) =>
        setups.flatMap((setup) => cells({ show }, figuresOf(id, setup.id))),
      ),
    /** For several figures: a table for each route. */
    tables: (columns) =>
      setups.map((setup) =>
        tableOf([headingOf(setup), ...Object.keys(columns)], (id) => cells(columns, figuresOf(id, setup.id))),
      ),
    bars: (name, show, setupId = 'loopback') =>
      libraries.map((library) => {
        const figures = figuresOf(library.id, setupId);
        return { library, value: figures?.[name] ?? 0, text: figures ? show(figures) : 'stalled' };
      }),
  };
}

module.exports = { compare };
