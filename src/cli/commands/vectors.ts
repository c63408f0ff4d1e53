import { printExactJson } from '../../base/exact-json.js';
import { counted } from '../../base/wording.js';
import { vectorToJson } from '../../engine/vectors/test-vector.js';
import { loadSource } from '../../host/load-source.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import { CliCommand } from '../options.js';
import { reportLoadFailures } from '../problems.js';
import { formatPlace } from '../reporters/text.js';
import { print, printable, printNote, withProgress } from '../terminal.js';

async function run(source: string): Promise<void> {
  const spec = await loadSource(source);
  if (reportLoadFailures(spec)) return;
  const { vectorsOf } = await import('../../engine/vectors/vectors.js');
  const found = await withProgress(async (onProgress) => vectorsOf(spec, boundsFor(DEFAULT_MAX_RANK), onProgress));
  const { vectors: calls, covered, total, missed } = found;
  for (const vector of calls) print(printExactJson(vectorToJson(vector)));
  for (const { op, span, what } of missed) printNote(`${formatPlace(span)}  missed  ${printable(`${op}: ${what}`)}`);
  // Rounded down, so that only full coverage reads as 100%.
  const share = total === 0 ? 100 : Math.floor((1000 * covered) / total) / 10;
  printNote(
    `Covered ${covered} of ${total} requirements and branches (${share}%) with ${counted(calls.length, 'call')}.`,
  );
}

export const vectors = new CliCommand(
  'vectors',
  "write accepted and rejected calls as JSON Lines, for an implementation's tests",
)
  .sourceArgument()
  .examples('optable vectors spec > vectors.jsonl')
  .action(run);
