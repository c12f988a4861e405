/** The built package, as users get it, with the types of its source so that checking needs no build. */
export const relatch: typeof import('@relatch/client') = require('../../dist');
