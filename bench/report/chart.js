// One SVG of bar charts. A panel has a `title`, a `hint`, and `bars` of `{ library, value, text }`.

const COLUMNS = 2;
const [MARGIN, PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH] = [20, 440, 172, 180];
const [HEADING_HEIGHT, ROW_HEIGHT, BAR_HEIGHT, GAP] = [44, 21, 14, 22];
const COLOURS = { ours: '#0b63ce', peer: '#8c959f', floor: '#d0d7de' };

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const text = (x, y, content, attributes = '') => `<text x="${x}" y="${y}" ${attributes}>${escape(content)}</text>`;

function drawBar({ library, value, text: figure }, row, largest) {
  const top = HEADING_HEIGHT + row * ROW_HEIGHT;
  const width = value > 0 ? Math.max(1, Math.round((BAR_WIDTH * value) / largest)) : 0;
  const weight = `font-weight="${library.role === 'ours' ? 'bold' : 'normal'}"`;
  return [
    text(LABEL_WIDTH - 8, top + 11, library.title, `text-anchor="end" ${weight}`),
    `<rect x="${LABEL_WIDTH}" y="${top}" width="${width}" height="${BAR_HEIGHT}" fill="${COLOURS[library.role]}"/>`,
    text(LABEL_WIDTH + width + 6, top + 11, figure, weight),
  ];
}

function drawPanel({ title, hint, bars }, x, y) {
  const largest = Math.max(...bars.map(({ value }) => value));
  return [
    `<g transform="translate(${x} ${y})">`,
    text(0, 14, title, 'font-size="14" font-weight="bold"'),
    text(0, 31, hint, 'fill="#59636e"'),
    ...bars.flatMap((bar, row) => drawBar(bar, row, largest)),
    '</g>',
  ];
}

function drawChart(panels) {
  const panelHeight = HEADING_HEIGHT + ROW_HEIGHT * Math.max(...panels.map(({ bars }) => bars.length)) + GAP;
  const width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
  const height = 2 * MARGIN + Math.ceil(panels.length / COLUMNS) * panelHeight - GAP;
  const place = (panel, index) =>
    drawPanel(panel, MARGIN + (index % COLUMNS) * PANEL_WIDTH, MARGIN + Math.floor(index / COLUMNS) * panelHeight);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    '<title>Relatch beside other Redis lock libraries</title>',
    // A background of its own keeps it readable on dark pages.
    `<rect width="${width}" height="${height}" rx="6" fill="#fff"/>`,
    '<g font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">',
    ...panels.flatMap(place),
    '</g>',
    '</svg>\n',
  ].join('\n');
}

module.exports = { drawChart };
