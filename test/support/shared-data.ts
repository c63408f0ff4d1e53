import { resolve } from 'node:path';

/** A path in the folder of sample specifications, which is kept outside the repository. */
export const sharedPath = (...parts) => resolve(process.env.OPTABLE_SHARED ?? '../shared', ...parts);
