import { setFlagsFromString } from 'node:v8';

/**
 * Makes V8 wait longer before it optimises a function. With its default, compiling code that a run of a second or two
 * will soon be done with takes as much processor time as the work does. Only Node 20's V8 is known to have this flag.
 */
export function tuneEngine(): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=1000000');
}
