// A value's parts: a property, a member of a dictionary, an item of a list.
import type { Span } from '../../../../base/source.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import type { Expression } from '../../../../model/steps.js';
import * as kinds from '../kinds.js';
import { optionOf } from './options.js';
import { coerce, mention, quote, test, translate, translateAs, translateVariable } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import * as tree from './tree.js';

function sizeOf({ expression, row }: Typed, span: Span): Typed {
  return { expression: tree.builtin('size', [expression], span), kind: kinds.INTEGER, row };
}

function tensorProperty(scope: Scope, { of, name, span }: PhraseOf<'property'>, owner: Typed): Typed {
  if (name === 'rank' && owner.kind.is === 'list') {
    const message = `${quote(scope, of.span)} is a list, which has a size but no rank. Write its size.`;
    scope.report({ rule: 'step-fault', span, message });
    return sizeOf(owner, span);
  }
  const { expression, row } = kinds.isTensor(owner.kind) ? owner : coerce(scope, owner, kinds.OPERAND);
  switch (name) {
    case 'descriptor':
      return { expression: tree.copy(expression, span), kind: kinds.DESCRIPTOR, row };
    case 'shape':
    case 'dimensions':
      return { expression: tree.member(expression, 'shape', span), kind: kinds.SHAPE, row };
    case 'type':
      return {
        expression: tree.member(expression, name, span),
        kind: { is: 'string', values: scope.translation.library.input.dataTypes },
        row,
      };
    default:
      return { expression: tree.member(expression, name === 'rank' ? name : 'size', span), kind: kinds.INTEGER, row };
  }
}

export function translateProperty(scope: Scope, phrase: PhraseOf<'property'>): Typed {
  const { of, name, span } = phrase;
  // In "the shape of x[0]", the index belongs to the shape unless x is a list.
  if (name === 'shape' && of.kind === 'index' && mention(scope, [of.of]).some(({ kind }) => kinds.isTensor(kind))) {
    return translate(scope, { ...of, of: { ...phrase, of: of.of }, span });
  }
  switch (name) {
    case 'wire':
      if (of.kind === 'variable') translateVariable(scope, of, name);
      else mention(scope, [of]);
      return { expression: { kind: 'absent', span }, kind: kinds.WIRING };
    case 'built':
      mention(scope, [of]);
      return test(tree.literal(false, span));
    case 'largest':
      return {
        expression: tree.builtin('largest', [translateAs(scope, of, kinds.STRING).expression], span),
        kind: kinds.NUMBER,
      };
    case 'dimensions':
    case 'items': {
      const owner = translate(scope, of);
      if (kinds.isTensor(owner.kind)) return tensorProperty(scope, phrase, owner);
      const list = coerce(scope, owner, kinds.LIST);
      return name === 'items' ? sizeOf(list, span) : list;
    }
    case 'size':
      return sizeOf(translateAs(scope, of, kinds.LIST), span);
    default: {
      const part = name === 'type' || name === 'descriptor' ? name : 'shape';
      const owner = of.kind === 'variable' ? translateVariable(scope, of, part) : translate(scope, of, kinds.OPERAND);
      return tensorProperty(scope, phrase, owner);
    }
  }
}

export function translateField(scope: Scope, phrase: PhraseOf<'field'>): Typed {
  const { kind } = translateAs(scope, phrase.of, kinds.OPTIONS);
  if (kind.is === 'options') return optionOf(scope, phrase);
  return scope.giveUp(
    phrase.span,
    scope.adrift || scope.incomplete ? undefined : 'It reads a dictionary other than the operator’s options.',
  );
}

function positionOf(scope: Scope, phrase: PhraseOf<'index' | 'counterpart'>): Expression {
  if (phrase.kind === 'index') return translateAs(scope, phrase.index, kinds.NUMBER).expression;
  const position = scope.items.at(-1)?.position;
  return position ?? scope.giveUp(phrase.span, 'It is not clear which position is meant.').expression;
}

export function translateIndex(scope: Scope, phrase: PhraseOf<'index' | 'counterpart'>): Typed {
  const { expression: list, kind, row } = translateAs(scope, phrase.of, kinds.LIST);
  const item = kinds.itemOf(kind);
  const expression: Expression = { kind: 'index', list, index: positionOf(scope, phrase), span: phrase.span };
  return { expression, kind: item, row: item.is === 'operand' ? row : undefined };
}
