// Translates "Let", "Set", and the steps that change a list, such as "Append".

import { isWritten, type Phrase, type PhraseOf, rootOf, type StatementOf } from '../../../../english/phrases.js';
import type { Expression, Step } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import type { StaticValue, Typed } from '../resolve/typed.js';
import { update, type Variable } from '../resolve/variables.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

function isPlace(node: Expression): boolean {
  if (node.kind === 'index') return isPlace(node.list);
  if (node.kind === 'member') return (node.member === 'shape' || node.member === 'type') && isPlace(node.tensor);
  return node.kind === 'name' || node.kind === 'option';
}

/** Translates an assignment's target. That does not count as a use of its variable, whose members may be unset. */
function placeOf(scope: Scope, target: Phrase): Typed {
  const root = rootOf(target);
  const variable = root.kind === 'variable' ? scope.variables.lookUp(root) : undefined;
  const before = variable && { read: variable.read, value: variable.value };
  if (variable) variable.value = { ...variable.value, unset: undefined };
  const place = scope.translate(target);
  if (variable) Object.assign(variable, before);
  if (isPlace(place.expression)) return place;
  const reason = `${scope.library.quote(target.span)} cannot be set. Declare a variable with “Let”, and set that.`;
  return scope.giveUp(target.span, reason);
}

function declareBy(scope: Scope, verb: 'let' | 'set', target: PhraseOf<'variable'>, value: StaticValue): Variable {
  const { name, span } = target;
  const variable = scope.variables.declare(target, value);
  const first = scope.variables.openScope(variable, span);
  if (first && verb === 'let' && isWritten(variable)) {
    const isParameter = variable.origin === 'parameter';
    scope.record({ kind: 'redeclared', name, first, isParameter, guard: scope.block.conditions.at(-1), span });
  }
  return variable;
}

function unpack(scope: Scope, items: readonly Phrase[], value: Typed, statement: StatementOf<'let' | 'set'>): Step {
  const { kind: verb, span } = statement;
  const { expression, type } = scope.coerce(value, types.ANY_LIST);
  const names = items.map((item) => {
    const variable = item.kind === 'variable' ? declareBy(scope, verb, item, { type: types.itemOf(type) }) : undefined;
    if (variable?.value.expression.kind === 'name') return variable.value.expression.name;
    scope.giveUp(item.span, 'Only variables can take the items of a list.');
    return '';
  });
  return { kind: 'unpack', names, value: expression, span };
}

/** Translates a step that sets an option, or a part of a variable. */
function assignPart(scope: Scope, target: Phrase, value: Typed, statement: StatementOf<'let' | 'set'>): Step {
  const whole = target.kind === 'property' && target.name === 'descriptor';
  const { expression: place, type, row } = placeOf(scope, whole ? target.of : target);
  const root = rootOf(target);
  const variable = root.kind === 'variable' ? scope.variables.byName.get(root.name) : undefined;
  if (variable && target.kind === 'property') {
    const unset = whole ? undefined : variable.value.unset?.filter((member) => member !== target.name);
    variable.value = { ...variable.value, unset };
  }
  if (target.kind === 'index') noteItem(scope, target.of, value.type);
  const guard = scope.block.conditions.at(-1);
  if (place.kind === 'option') scope.record({ kind: 'optionSet', name: place.name, guard, span: target.span });
  const { expression } = scope.coerce(value, whole ? types.DESCRIPTOR : type);
  scope.pronouns.result = { value: { ...value, expression: place }, source: statement.value.span, target };
  // Setting the descriptor of an argument changes the caller's operand. Setting that of another operand only replaces
  // a reference.
  const change = whole && row !== undefined ? 'descriptor' : statement.inPlace;
  return { kind: 'assign', target: place, value: expression, inPlace: change, span: statement.span };
}

/** Updates a list variable's item type when a step stores an item in it, as an empty list's is not yet known. */
function noteItem(scope: Scope, target: Phrase, item: types.Type): void {
  const variable = target.kind === 'variable' ? scope.variables.byName.get(target.name) : undefined;
  const type = variable?.value.type;
  if (!variable || type?.kind !== 'list' || !types.fits(item, type.item)) return;
  const list = types.listOf(type.item.kind === 'unknown' ? item : types.join(type.item, item));
  variable.value = { ...variable.value, type: type.unique ? types.asSet(list) : list };
}

function resolved(scope: Scope, target: Phrase, wanted: types.Type): Phrase {
  return (target.kind === 'it' && scope.pronouns.antecedent(target, wanted)) || target;
}

export function translateAssignment(scope: Scope, statement: StatementOf<'let' | 'set'>): Step[] {
  const { inPlace, span } = statement;
  const value = scope.translate(statement.value);
  const target = resolved(scope, statement.target, value.type);
  if (target.kind === 'list') return [unpack(scope, target.items, value, statement)];
  if (target.kind !== 'variable') return [assignPart(scope, target, value, statement)];
  const known = statement.kind === 'set' ? scope.variables.lookUp(target) : undefined;
  if (known) update(known, value);
  const { expression } = (known ?? declareBy(scope, statement.kind, target, value)).value;
  scope.pronouns.result = { value: { ...value, expression }, source: statement.value.span, target };
  if (!types.hasForm(value.type)) return [];
  const reason = `|${target.name}| cannot take such a value. Declare another variable with “Let”.`;
  if (!isPlace(expression)) scope.giveUp(target.span, reason);
  return [{ kind: 'assign', target: { ...expression, span: target.span }, value: value.expression, inPlace, span }];
}

export function translateListChange(scope: Scope, statement: StatementOf<'append' | 'prepend' | 'extend'>): Step[] {
  const { kind, span } = statement;
  const value = scope.translate(statement.value);
  if (!statement.target) {
    scope.giveUp(span);
    scope.report('wrong-arguments', span, 'The step names no list to append to. Add “to” and the list.');
    return [];
  }
  const target = resolved(scope, statement.target, types.ANY_LIST);
  const place = scope.coerce(placeOf(scope, target), types.ANY_LIST);
  const item = types.itemOf(place.type);
  const nests = kind !== 'extend' && value.type.kind === 'list' && item.kind === 'number';
  const parts = { list: target.span, added: statement.value.span, atEnd: kind === 'append' };
  if (nests) scope.recordTypeError({ kind: 'listAsItem', ...parts, span });
  const spreads = nests || kind === 'extend';
  const added = scope.coerce(value, spreads ? types.listOf(item) : item);
  noteItem(scope, target, spreads ? types.itemOf(added.type) : added.type);
  const add = (items: Expression): Step => {
    const lists = kind === 'prepend' ? [items, place.expression] : [place.expression, items];
    const longer = tree.builtin('concat', lists, span);
    return { kind: 'assign', target: place.expression, value: longer, inPlace: 'length', span };
  };
  const list = spreads ? added.expression : tree.list([added.expression], statement.value.span);
  const linked = scope.pronouns.sentence?.tokens.find((token) => token.span.start === span.start)?.scope;
  if (linked !== 'set' && !types.isSet(place.type)) return [add(list)];
  // Adding to an ordered set skips the items that it already has. The quote mark keeps this name apart from the
  // document's variables.
  const each = { kind: 'name', name: "added'", span } as const;
  const test = tree.not(tree.binary('in', each, place.expression, span));
  const ifTrue = [add(tree.list([each], statement.value.span))];
  return [{ kind: 'each', variable: each.name, list, body: [{ kind: 'if', test, ifTrue, ifFalse: [], span }], span }];
}

/** A step such as "Run …" stores its result in an unnamed variable, to which a later "that" refers. */
export function translateRun(scope: Scope, { value: phrase, span }: StatementOf<'run'>): Step[] {
  const value = scope.translate(phrase);
  const target = tree.variable(scope.resolution.unnamed.name, span);
  scope.pronouns.result = { value: { ...value, expression: target }, source: phrase.span };
  return [{ kind: 'assign', target, value: value.expression, span }];
}
