import { type LocatedText, textOf } from '../../base/source.js';
import { newFinding, type Problems } from '../../findings/finding.js';
import { parseStatements } from '../../language/statements.js';
import { STEPS_NEED_BLOCK } from './yaml-errors.js';
import type { Entry, TextNode } from './yaml-tree.js';

/** Joining lines is harmless where each step still stands alone, and no comment could have swallowed the next. */
function survivedFolding(node: TextNode): boolean {
  const source = textOf(node.span).trim();
  if (node.style === 'literal' || !/[\r\n]/.test(source)) return true;
  if (node.style === 'double' && source.includes('\\n')) return true;
  const problems: Problems = [];
  parseStatements(node, problems);
  return problems.length === 0 && !node.text.includes('#');
}

export function readStepsText(entry: Entry | undefined, problems: Problems): LocatedText | undefined {
  if (!entry) return undefined;
  if (entry.value.kind === 'text' && survivedFolding(entry.value)) return entry.value;
  problems.push(newFinding('yaml-syntax', entry.key.span, STEPS_NEED_BLOCK));
  return undefined;
}
