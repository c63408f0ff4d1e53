import type { StepsDiff } from '../../diff/diff-steps.js';
import { diffSources } from '../../diff/diff-tables.js';
import type { Finding } from '../../findings/finding.js';
import { sandbox } from '../../host/check-source.js';
import { loadSource } from '../../host/load-source.js';
import type { Specification } from '../../model/specification.js';
import { Workspace } from '../../workspace/workspace.js';
import { reportLoadFailures } from '../problems.js';
import { DIFF_FORMATS } from '../reporters/diff.js';
import { print, printNote } from '../terminal.js';

interface Flags {
  readonly format: keyof typeof DIFF_FORMATS;
  readonly steps?: boolean;
}

async function compareSteps(old: Specification, now: Specification): Promise<StepsDiff> {
  const { diffCode, diffSteps } = await import('../../diff/diff-steps.js');
  // Definitions with no document have no code, so they neither break nor mend any.
  const isCompared = [old, now].every((spec) => (spec.linked ?? spec).code) || old.kind === now.kind;
  const inCode = async (spec: Specification): Promise<readonly Finding[]> =>
    (await new Workspace().checkCode(spec, { sandbox }))?.findings ?? [];
  return { ...diffSteps(old, now), code: isCompared ? diffCode(await inCode(old), await inCode(now)) : [] };
}

export async function run(oldPath: string, newPath: string, { format, steps = false }: Flags): Promise<void> {
  const old = await loadSource(oldPath, { steps });
  const now = await loadSource(newPath, { steps });
  // The diff stops at a load failure, because a table that failed to load would look as if it had been removed.
  if ([old, now].map(reportLoadFailures).includes(true)) return;
  print(DIFF_FORMATS[format](diffSources(old, now), steps ? await compareSteps(old, now) : undefined));
  if (!steps && format === 'text') printNote('To compare what the steps do too, add --steps.');
}
