// Translates standard terms, such as "rank" and "equal", by the document's own definition if it has one.

import type { Span } from '../../../../base/source.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { lowerGuard } from '../graph/lower.js';
import { asBoolean, type Typed } from '../resolve/typed.js';
import { callDefinition, callRoutine, resolveSilently } from './call.js';
import type { Scope } from './scope.js';
import { literal } from './tree.js';

function fingerprint(node: Expression): string {
  return JSON.stringify(node, (key, value) =>
    key === 'span' || key === 'asWritten' ? undefined : typeof value === 'bigint' ? String(value) : value,
  );
}

/** Rewrites the size of a tensor's shape to its rank, so that the usual definition of rank is recognised. */
function folded(node: Expression): Expression {
  const [shape] = node.kind === 'builtin' && node.name === 'size' ? node.args : [];
  return shape?.kind === 'member' && shape.member === 'shape' ? { ...shape, member: 'rank', span: node.span } : node;
}

/**
 * Translates a tensor's rank, shape, data type or element count. `usual` is its meaning if the document does not define
 * it.
 */
export function definedProperty(scope: Scope, word: string, owner: Typed, usual: Typed): Typed {
  const { library, callers } = scope.translation;
  const isSlotted = word === '<shape>' || word === '<type>';
  const definition = isSlotted && owner.type.kind === 'descriptor' ? undefined : library.definitionOfWord(word);
  if (!definition || callers.includes(definition)) return usual;
  const defined = callDefinition(scope, definition, [owner], usual.expression.span).value;
  if (!types.fits(defined.type, usual.type)) {
    // The type error is recorded once at the definition, and not at each use of the term.
    const body = library.bodyOf(definition);
    const span = body.kind === 'return' ? body.value.span : definition.span;
    scope.reporter.record({ kind: 'misfit', found: defined.type, wanted: usual.type, span });
    return usual;
  }
  return fingerprint(folded(defined.expression)) === fingerprint(usual.expression)
    ? usual
    : { ...defined, row: usual.row };
}

/** Compares two lists or two descriptors by the document's definition of "equal". Returns undefined if it has none. */
export function definedEquality(scope: Scope, left: Typed, right: Typed, span: Span): Typed | undefined {
  const { library, callers } = scope.translation;
  const { kind } = left.type;
  if (kind !== right.type.kind || (kind !== 'list' && kind !== 'descriptor')) return undefined;
  const definition = library.equalityOf(kind);
  if (!definition || callers.includes(definition)) return undefined;
  return library.bodyOf(definition).kind === 'return' && library.formalsOf(definition).length === 2
    ? { ...callRoutine(scope, definition, [left, right], span).value, type: types.BOOL }
    : scope.reporter.giveUpOn(definition, span);
}

/**
 * The step tree assumes that the builder can build and owns its operands. This records the document's definition of
 * that test, so that a rule can check the assumption.
 */
export function recordGuard(scope: Scope, word: '<can-build>' | '<validate>'): void {
  const { library, operator, reporter } = scope;
  const definition = library.definitionOfWord(word);
  if (!definition) return;
  const declared = library.formalsOf(definition).map(({ type }) => (type.kind === 'tensor' ? type : types.BUILDER));
  const args = declared.length > 0 ? declared : [types.BUILDER];
  const resolution = resolveSilently(scope, definition, args);
  if (!resolution) return;
  const steps = lowerGuard(resolution, args, operator);
  reporter.record({ kind: 'guard', name: definition.names[0], steps, span: definition.span });
}

/**
 * Translates "x is supported by the implementation" as true, because the table does not describe such limits. The
 * variables in x still count as used.
 */
export function translateSupported(scope: Scope, { subject, span }: PhraseOf<'supported'>): Typed {
  for (const { word, text, span: at } of scope.library.tokens(subject.span)) {
    if (word === '<variable>') scope.variables.lookUp({ name: text, span: at }).read = true;
  }
  return asBoolean(literal(true, span));
}
