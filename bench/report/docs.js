const { existsSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { drawChart } = require('./chart');

const DOCS = join(__dirname, '../../docs');
const PAGE = join(DOCS, 'performance.md');
const NEW_PAGE = '# Performance\n\n![Relatch beside other Redis lock libraries](performance.svg)\n';

/** Rewrites what is between a section's markers. A section that has none is added at the end. */
function withSection(page, { id, title, body }) {
  const [opening, closing] = [`<!-- bench:${id} -->`, `<!-- /bench:${id} -->`];
  const block = `${opening}\n\n${body}\n\n${closing}`;
  const [start, end] = [page.indexOf(opening), page.indexOf(closing)];
  if (start < 0 && end < 0) return `${page}\n## ${title}\n\n${block}\n`;
  if (start < 0 || end < start) throw new Error(`${PAGE} must have ${opening} and then ${closing}`);
  return page.slice(0, start) + block + page.slice(end + closing.length);
}

function writeDocs(sections, panels) {
  mkdirSync(DOCS, { recursive: true });
  writeFileSync(PAGE, sections.reduce(withSection, existsSync(PAGE) ? readFileSync(PAGE, 'utf8') : NEW_PAGE));
  writeFileSync(join(DOCS, 'performance.svg'), drawChart(panels));
}

module.exports = { writeDocs };
