import 'zone.js/node';
import { inHold } from '../support/judge.mjs';
import { underReplacedPromise } from '../support/replaced-promise.mjs';

export default [
  ...underReplacedPromise('zone.js'),
  ...inHold('zone.js', { 'a forked zone': (a) => globalThis.Zone.current.fork({ name: 'request' }).run(a.later) }),
];
