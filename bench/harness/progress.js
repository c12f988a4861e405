/** On stderr, so that stdout has the report alone. A terminal shows only the latest line. */
function showProgress(text) {
  const line = `[${Math.round(process.uptime())} s] ${text}`;
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
}

function clearProgress() {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

module.exports = { clearProgress, showProgress };
