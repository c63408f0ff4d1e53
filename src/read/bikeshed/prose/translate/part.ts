// A value's parts: a property, a member of a dictionary, an item of a list.
import type { Span } from '../../../../base/source.js';
import type { PhraseOf, Property } from '../../../../english/phrases.js';
import type { Expression, Member } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { typeOfMember } from '../../../../model/typing.js';
import { constantOf } from './constants.js';
import { optionOf } from './options.js';
import { coerce, mention, test, translate, translateAs, translateVariable } from './phrase.js';
import { LIST_OR_OPERAND } from './pronouns.js';
import type { Scope, Typed } from './scope.js';
import { definedProperty } from './terms.js';
import * as tree from './tree.js';

const MEMBERS: Partial<Record<Property, Member>> = { shape: 'shape', dimensions: 'shape', type: 'type', rank: 'rank' };

function sizeOf({ expression, row }: Typed, span: Span): Typed {
  return { expression: tree.builtin('size', [expression], span), type: types.INTEGER, row };
}

function tensorProperty(scope: Scope, { of, name, span }: PhraseOf<'property'>, owner: Typed): Typed {
  if (name === 'rank' && owner.type.kind === 'list') {
    scope.recordMisfit({ kind: 'rankOfList', list: of.span, span });
    return sizeOf(owner, span);
  }
  const tensor = types.isTensor(owner.type) ? owner : coerce(scope, owner, types.TENSOR);
  const { expression, row } = tensor;
  if (name === 'descriptor')
    return { expression: { ...tree.copy(expression, span), asWritten: expression }, type: types.DESCRIPTOR, row };
  const member = MEMBERS[name] ?? 'size';
  const type = typeOfMember(member, scope.translation.library.input.api.dataTypes);
  const usual = { expression: tree.member(expression, member, span), type, row };
  return types.isTensor(tensor.type)
    ? definedProperty(scope, `<${member === 'size' ? 'count' : member}>`, tensor, usual)
    : usual;
}

export function translateProperty(scope: Scope, phrase: PhraseOf<'property'>): Typed {
  const { of, name, span } = phrase;
  // In "the shape of x[0]", the index belongs to the shape unless x is a list.
  if (name === 'shape' && of.kind === 'index' && mention(scope, [of.of]).some(({ type }) => types.isTensor(type))) {
    return translate(scope, { ...of, of: { ...phrase, of: of.of }, span });
  }
  switch (name) {
    case 'wire':
      if (of.kind === 'variable') translateVariable(scope, of, name);
      else mention(scope, [of]);
      return { expression: { kind: 'absent', span }, type: types.WIRING };
    case 'built':
      mention(scope, [of]);
      return test(tree.literal(false, span));
    case 'largest':
      return translate(scope, { kind: 'apply', name, args: [of], span });
    case 'dimensions':
    case 'items': {
      const owner = translate(scope, of, LIST_OR_OPERAND);
      if (types.isTensor(owner.type)) return tensorProperty(scope, phrase, owner);
      const list = coerce(scope, owner, types.ANY_LIST);
      return name === 'items' ? sizeOf(list, span) : list;
    }
    case 'size':
      // "The size of shape[0]" may be that dimension itself.
      if (of.kind === 'index') scope.doubts.push(of.span);
      return sizeOf(translateAs(scope, of, types.ANY_LIST), span);
    default: {
      const part = name === 'type' || name === 'descriptor' ? name : 'shape';
      const owner = of.kind === 'variable' ? translateVariable(scope, of, part) : translate(scope, of, types.TENSOR);
      return tensorProperty(scope, phrase, owner);
    }
  }
}

export function translateField(scope: Scope, phrase: PhraseOf<'field'>): Typed {
  const { type } = translateAs(scope, phrase.of, types.OPTIONS);
  if (type.kind === 'options') return optionOf(scope, phrase);
  return scope.giveUp(
    phrase.span,
    scope.underUnread || scope.incomplete ? undefined : 'It reads a dictionary other than the operator’s options.',
  );
}

function positionOf(scope: Scope, phrase: PhraseOf<'index' | 'counterpart'>): Expression {
  if (phrase.kind === 'index') return translateAs(scope, phrase.index, types.NUMBER).expression;
  const position = scope.items.at(-1)?.position;
  return position ?? scope.giveUp(phrase.span, 'It is not clear which position is meant.').expression;
}

function optionByKey(scope: Scope, { of, index, span }: PhraseOf<'index'>): Typed {
  const key = constantOf(scope, translateAs(scope, index, types.TEXT).expression);
  if (key?.kind === 'literal') return optionOf(scope, { kind: 'field', of, name: String(key.value), span });
  return scope.giveUp(span, 'It is not clear which option is meant. Loop over a list of names, or name the option.');
}

export function translateIndex(scope: Scope, phrase: PhraseOf<'index' | 'counterpart'>): Typed {
  const owner = translate(scope, phrase.of, types.ANY_LIST);
  if (owner.type.kind === 'options' && phrase.kind === 'index') return optionByKey(scope, phrase);
  const { expression: list, type, row } = coerce(scope, owner, types.ANY_LIST);
  const item = types.itemOf(type);
  const expression: Expression = { kind: 'index', list, index: positionOf(scope, phrase), span: phrase.span };
  return { expression, type: item, doubtful: owner.doubtful, row: item.kind === 'tensor' ? row : undefined };
}
