// A case has an `id`, a `title`, `admits(library)`, and `run({ scope, flags, libraries })`. That resolves with
// `blocks` of Markdown, and maybe with `targets`, chart `panels` and the number of Relatch's `lostUpdates`.
module.exports = [
  require('./spread'),
  require('./hot'),
  require('./hand-off'),
  require('./serial'),
  require('./held'),
  require('./waiters'),
  require('./hooks'),
  require('./costs'),
];
