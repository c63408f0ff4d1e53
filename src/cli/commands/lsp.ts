import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { serve } from '../../lsp/server.js';

export async function run({ baseline }: { baseline?: string }): Promise<void> {
  // By default, V8 lets the garbage of many edits grow to three times what is in use before it collects any.
  setFlagsFromString('--heap-growing-percent=30');
  serve({ baseline: baseline && resolve(baseline) });
}
