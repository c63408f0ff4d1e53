import { type Operator, type Parameter, type ParameterType, rangeOf } from '../../model/specification.js';
import { valuesEqual } from '../../model/value.js';
import type { Gap } from '../prove/gaps.js';
import { all, among, atMost, isWhole } from '../solver/logic.js';
import type { Strings } from '../solver/strings.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { everyItem, type Symbolic } from '../symbolic/values.js';

interface CommonSignature {
  readonly parameters: readonly Parameter[];
  /** Those whose defaults differ, or that have one on one side only. */
  readonly explicit: ReadonlySet<string>;
}

/** Types of one kind can be given the same JSON, although one may reject what the other accepts. */
function kindOf(type: ParameterType): string {
  if (type.kind === 'list') return `list of ${kindOf(type.item)}`;
  if (type.kind === 'union') return type.members.map(kindOf).sort().join(' or ');
  if (type.kind === 'uint' || type.kind === 'int') return 'float';
  if (type.kind === 'tensor' && type.constant) return 'constant tensor';
  return type.kind === 'enum' || type.kind === 'dataType' ? 'string' : type.kind;
}

/** The parameters of the first operator, for calls that the second is to take too. */
export function commonSignature(first: Operator, second: Operator): CommonSignature | Gap {
  const twinOf = (own: Parameter, { parameters }: Operator): Parameter | undefined =>
    parameters.find(({ name }) => name === own.name);
  const alone = [
    ...first.parameters.filter((own) => !twinOf(own, second)),
    ...second.parameters.filter((own) => !twinOf(own, first)),
  ];
  const needed = alone.find(({ optional }) => !optional);
  if (needed) return { reason: `only one source has the argument \`${needed.name}\``, span: needed.span };
  const explicit = new Set<string>();
  for (const own of first.parameters) {
    const twin = twinOf(own, second);
    if (twin && kindOf(own.type) !== kindOf(twin.type)) {
      return { reason: `the two sources give \`${own.name}\` different kinds of value`, span: own.span };
    }
    if (own.default === undefined || twin?.default === undefined || !valuesEqual(own.default, twin.default))
      explicit.add(own.name);
  }
  return { parameters: first.parameters, explicit };
}

/** Whether a value of the right kind is within a type. */
export function conforms(value: Symbolic, type: ParameterType, strings: Strings): Term {
  if (type.kind === 'union') {
    const member = type.members.find(({ kind }) => (kind === 'list') === (value.kind === 'list'));
    return member ? conforms(value, member, strings) : TRUE;
  }
  if (value.kind === 'list' && type.kind === 'list') {
    const items = everyItem(value, (item) => conforms(item, type.item, strings));
    return type.item.kind === 'tensor' && !type.mayBeEmpty ? all([items, atMost(constant(1), value.length)]) : items;
  }
  if (value.kind === 'string' && type.kind === 'enum')
    return among(
      value.term,
      type.values.map((text) => strings.codeOf(text)),
    );
  if (value.kind !== 'number' || (type.kind !== 'uint' && type.kind !== 'int')) return TRUE;
  const [min, max] = rangeOf(type);
  return all([isWhole(value.term), atMost(constant(min), value.term), atMost(value.term, constant(max))]);
}
