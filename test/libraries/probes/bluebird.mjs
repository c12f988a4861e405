import Bluebird from 'bluebird';
import { underReplacedPromise } from '../support/replaced-promise.mjs';

globalThis.Promise = Bluebird;

export default underReplacedPromise('global Bluebird');
