/** What the server ran during `work`, by its own count, so that no library is taken at its word. */
async function countCommands(admin, work) {
  await admin.config('RESETSTAT');
  const result = await work();
  const statistics = await admin.info('commandstats');
  const calls = (command) => Number(new RegExp(`cmdstat_${command}:calls=(\\d+)`).exec(statistics)?.[1] ?? 0);
  return { result, calls, scripts: calls('evalsha') + calls('eval') };
}

module.exports = { countCommands };
