// Translates access to a part of a value: a property, a member of a dictionary, or an item of a list.

import { type Span, textOf } from '../../../../base/source.js';
import { didYouMean } from '../../../../base/wording.js';
import { type PhraseOf, type Property, UNNAMED } from '../../../../english/phrases.js';
import { respelling } from '../../../../findings/fix.js';
import { typeOfMember } from '../../../../model/check-types.js';
import { printExpression } from '../../../../model/print.js';
import type { Expression, Member } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { inheritanceChain } from '../../idl/declarations.js';
import { LIST_OR_OPERAND } from '../resolve/pronouns.js';
import { asBoolean, parameterNamed, placeholder, type Typed, valueOfParameter } from '../resolve/typed.js';
import { callDefinition } from './routine.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

const MEMBERS: Partial<Record<Property, Member>> = { shape: 'shape', dimensions: 'shape', type: 'type', rank: 'rank' };

function sizeOf({ expression, row }: Typed, span: Span): Typed {
  return { expression: tree.builtin('size', [expression], span), type: types.INTEGER, row };
}

/** Translates a tensor's rank, shape, data type or element count. It means `usual` unless the document defines it. */
function definedProperty(scope: Scope, word: string, owner: Typed, usual: Typed): Typed {
  const { library, callers } = scope;
  const isSlotted = word === '<shape>' || word === '<type>';
  const definition = isSlotted && owner.type.kind === 'descriptor' ? undefined : library.definitionOfWord(word);
  if (!definition || callers.includes(definition)) return usual;
  const defined = callDefinition(scope, definition, [owner], usual.expression.span).value;
  if (!types.fits(defined.type, usual.type)) {
    // The type error is recorded once at the definition, and not at each use of the term.
    const body = library.bodyOf(definition);
    const span = body.kind === 'return' ? body.value.span : definition.span;
    scope.record({ kind: 'misfit', found: defined.type, wanted: usual.type, span });
    return usual;
  }
  // The size of a tensor's shape is the usual definition of its rank.
  const { expression } = defined;
  const [shape] = expression.kind === 'builtin' && expression.name === 'size' ? expression.args : [];
  const folded =
    shape?.kind === 'member' && shape.member === 'shape' ? tree.member(shape.tensor, 'rank', shape.span) : expression;
  return printExpression(folded) === printExpression(usual.expression) ? usual : { ...defined, row: usual.row };
}

function tensorProperty(scope: Scope, { of, name, span }: PhraseOf<'property'>, owner: Typed): Typed {
  if (name === 'rank' && owner.type.kind === 'list') {
    scope.recordTypeError({ kind: 'rankOfList', list: of.span, span });
    return sizeOf(owner, span);
  }
  const tensor = types.isTensor(owner.type) ? owner : scope.coerce(owner, types.TENSOR);
  const { expression, row } = tensor;
  if (name === 'descriptor')
    return { expression: { ...tree.copy(expression, span), asWritten: expression }, type: types.DESCRIPTOR, row };
  const member = MEMBERS[name] ?? 'size';
  const type = typeOfMember(member, scope.library.input.api.dataTypes);
  const usual = { expression: tree.member(expression, member, span), type, row };
  if (!types.isTensor(tensor.type)) return usual;
  return definedProperty(scope, `<${member === 'size' ? 'count' : member}>`, tensor, usual);
}

export function translateProperty(scope: Scope, phrase: PhraseOf<'property'>): Typed {
  const { of, name, span } = phrase;
  // "The shape of x[0]" means item 0 of x's shape, unless x is a list of operands.
  if (name === 'shape' && of.kind === 'index' && types.isTensor(scope.pronouns.peek(of.of).type)) {
    return scope.translate({ ...of, of: { ...phrase, of: of.of }, span });
  }
  switch (name) {
    case 'wire':
      if (of.kind === 'variable') scope.variables.read(of, name);
      else scope.mention(of);
      return placeholder(types.WIRING, span);
    case 'built':
      scope.mention(of);
      return asBoolean(tree.literal(false, span));
    case 'largest':
      return scope.translate({ kind: 'apply', name, args: [of], span });
    case 'dimensions':
    case 'items': {
      const owner = scope.translate(of, LIST_OR_OPERAND);
      if (types.isTensor(owner.type)) return tensorProperty(scope, phrase, owner);
      const list = scope.coerce(owner, types.ANY_LIST);
      return name === 'items' ? sizeOf(list, span) : list;
    }
    case 'size': {
      // "The size of shape[0]" is ambiguous, because the writer may mean the dimension shape[0] itself.
      if (of.kind === 'index') scope.doubts.push(of.span);
      const owner = scope.translate(of, types.ANY_LIST);
      // The size of an operand may be its rank or its number of elements, unless the word links to the size of a list.
      if (types.isTensor(owner.type) && !textOf(span).includes('list/size')) scope.doubts.push(of.span);
      return sizeOf(scope.coerce(owner, types.ANY_LIST), span);
    }
    default: {
      const part = name === 'type' || name === 'descriptor' ? name : 'shape';
      const owner = of.kind === 'variable' ? scope.variables.read(of, part) : scope.translate(of, types.TENSOR);
      return tensorProperty(scope, phrase, owner);
    }
  }
}

/** Translates a member of the options, as in `|options|.{{Dictionary/name}}`. */
function optionOf(scope: Scope, { name, dictionary, span }: PhraseOf<'field'>): Typed {
  const { operator, library } = scope;
  const chain = inheritanceChain(library.input.idl, operator.options?.dictionary);
  const own = [operator.options?.dictionary, ...chain.map(({ parent }) => parent)];
  const members = chain.flatMap((owner) => [...owner.members.keys()]);
  if (dictionary !== undefined && !own.includes(dictionary)) {
    scope.record({ kind: 'foreignOption', dictionary, name, exists: members.includes(name), span });
  } else if (!members.includes(name)) {
    const message = `${own[0]} has no member \`${name}\`.${didYouMean(name, members) || ' Add it to the WebIDL, or correct the step.'}`;
    const merging = { cause: `${dictionary}/${name}`, within: scope.definition.span };
    scope.report('unknown-name', span, message, { ...respelling(span, name, members), ...merging });
  }
  const parameter = parameterNamed(operator, name, 'option');
  if (parameter) return valueOfParameter(library.input, parameter, span);
  return members.includes(name) ? placeholder(types.WIRING, span) : scope.giveUp(span);
}

export function translateField(scope: Scope, phrase: PhraseOf<'field'>): Typed {
  const { type } = scope.translateAs(phrase.of, types.OPTIONS);
  if (type.kind === 'options') return optionOf(scope, phrase);
  const isExplained = scope.block.underUnread || scope.incomplete;
  const reason = 'It reads a dictionary other than the operator’s options. Pass its members one by one.';
  return scope.giveUp(phrase.span, isExplained ? undefined : reason);
}

function optionByKey(scope: Scope, { of, index, span }: PhraseOf<'index'>): Typed {
  const key = scope.variables.constantOf(scope.translateAs(index, types.TEXT).expression);
  if (key?.kind === 'literal') return optionOf(scope, { kind: 'field', of, name: String(key.value), span });
  return scope.giveUp(span, 'It is not clear which option is meant. Loop over a list of names, or name the option.');
}

export function translateIndex(scope: Scope, phrase: PhraseOf<'index' | 'counterpart'>): Typed {
  const owner = scope.translate(phrase.of, types.ANY_LIST);
  if (owner.type.kind === 'options' && phrase.kind === 'index') return optionByKey(scope, phrase);
  const { expression: list, type, row } = scope.coerce(owner, types.ANY_LIST);
  const item = types.itemOf(type);
  const reason = 'It is not clear which position is meant. Write an index, as in “|list|[|i|]”.';
  const current = scope.variables.byName.get(UNNAMED.index)?.value;
  const place = phrase.kind === 'index' ? scope.translateAs(phrase.index, types.NUMBER) : current;
  const index = (place ?? scope.giveUp(phrase.span, reason)).expression;
  const expression: Expression = { kind: 'index', list, index, span: phrase.span };
  return { expression, type: item, doubtful: owner.doubtful, row: item.kind === 'tensor' ? row : undefined };
}
