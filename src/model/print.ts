import { type Call, namesIn } from './call.js';
import { alternativesOf } from './ranks.js';
import { isOperand, type Operator, type ParameterType, type Universe } from './specification.js';
import { type BinaryOperator, type Expression, isBuiltin, operandsOf } from './steps.js';
import { type Combination, type RankCell, sameAsNames, type TypeCell } from './table.js';
import { TensorType } from './tensor-type.js';
import { type Dimension, formatValue, isList, Tensor, type Value } from './value.js';

const Level = { choice: 0, or: 1, and: 2, not: 3, comparison: 4, sum: 5, product: 6, sign: 7, atom: 8 } as const;

function levelOf(operator: BinaryOperator): number {
  if (operator === 'or' || operator === 'and') return Level[operator];
  if (operator === '+' || operator === '-') return Level.sum;
  return '*/%'.includes(operator) ? Level.product : Level.comparison;
}

function print(node: Expression, dataTypes: readonly string[]): readonly [text: string, level: number] {
  const at = (level: number, operand: Expression): string => {
    const [text, own] = print(operand, dataTypes);
    return own < level ? `(${text})` : text;
  };
  const each = (items: readonly Expression[]): string => items.map((item) => at(Level.choice, item)).join(', ');
  switch (node.kind) {
    case 'literal': {
      const text = formatValue(node.value, dataTypes);
      return [text, typeof node.value === 'object' && text.includes('/') ? Level.product : Level.atom];
    }
    case 'name':
    case 'option':
      return [node.name, Level.atom];
    case 'list':
      return [`[${each(node.items)}]`, Level.atom];
    case 'member':
      return [`${at(Level.atom, node.tensor)}.${node.member}`, Level.atom];
    case 'index':
      return [`${at(Level.atom, node.list)}[${at(Level.choice, node.index)}]`, Level.atom];
    case 'unary':
      if (node.operator === 'not') return [`not ${at(Level.not, node.operand)}`, Level.not];
      // The brackets distinguish `-(1)`, the negation of 1, from the literal -1.
      return [`-${at(Level.sign, node.operand).replace(/^\d.*/s, '($&)')}`, Level.sign];
    case 'binary': {
      const level = levelOf(node.operator);
      const left = at(level === Level.comparison ? level + 1 : level, node.left);
      return [`${left} ${node.operator} ${at(level + 1, node.right)}`, level];
    }
    case 'conditional': {
      const [test, ifTrue] = [at(Level.or, node.test), at(Level.or, node.ifTrue)];
      return [`if ${test} then ${ifTrue} else ${at(Level.choice, node.ifFalse)}`, Level.choice];
    }
    case 'comprehension': {
      const filter = node.filter ? ` if ${at(Level.or, node.filter)}` : '';
      const source = `for ${node.variable} in ${at(Level.or, node.list)}`;
      return [`[${at(Level.choice, node.item)} ${source}${filter}]`, Level.atom];
    }
    case 'builtin':
      return [`${node.name}(${each(node.args)})`, Level.atom];
    case 'call': {
      // The name of a document's algorithm may contain spaces, and is then quoted.
      const { name, callee, parameters } = node.routine;
      const named = (arg: Expression, at: number) => (arg.kind === 'absent' ? [] : `${parameters[at]}=${each([arg])}`);
      if (callee) return [`${name}(${node.args.flatMap(named).join(', ')})`, Level.atom];
      return [`${name.includes(' ') ? `“${name}”` : name}(${each(node.args)})`, Level.atom];
    }
    case 'given':
    case 'failed':
      return [`${node.kind}(${at(Level.choice, node.operand)})`, Level.atom];
    // These kinds, and `failed`, come only from prose. They are printed for display, and cannot be parsed back.
    case 'allows':
      return [`${at(Level.sum, node.value)} in the allowed ${node.column} of ${node.row}`, Level.comparison];
    default:
      return [node.kind, Level.atom];
  }
}

/** Prints a definition's expression so that it parses back to the same tree. Names in `dataTypes` get no quotes. */
export function printExpression(node: Expression, dataTypes: readonly string[] = []): string {
  return print(node, dataTypes)[0];
}

/** Prints a cell as a definition writes it. The caller must wrap an open cell's text as `{unchecked: TEXT}`. */
export function printCell(cell: TypeCell | RankCell, dataTypes: readonly string[] = []): string {
  if (cell.kind === 'any') return 'any';
  if (cell.kind === 'open') return cell.text;
  const sameAs = sameAsNames(cell).map((name) => `same as ${name}`);
  if (cell.kind === 'same') return sameAs.join();
  if (cell.kind === 'list') return cell.variable ?? `[${[...cell.types, ...sameAs].join(', ')}]`;
  const alternatives = alternativesOf(cell);
  // Without brackets, the last branch of a conditional would take in the next alternative.
  const bound = (node: Expression | 'N'): string => {
    const [text, level] = node === 'N' ? [node, Level.atom] : print(node, dataTypes);
    return alternatives.length > 1 && level <= Level.or ? `(${text})` : text;
  };
  const text = alternatives.map(({ from, to }) => (to ? `${bound(from)} to ${bound(to)}` : bound(from))).join(' or ');
  return cell.kind === 'range' && text === '0 to N' ? 'N' : text;
}

/** Prints a type as a definition writes it. A definition declares a list of tensors as a variadic input instead. */
export function printAttributeType(type: ParameterType): string {
  if (type.kind === 'list') return `list of ${printAttributeType(type.item)}`;
  if (type.kind === 'union') return type.members.map(printAttributeType).join(' or ');
  if (type.kind !== 'enum') return 'allBits' in type ? `${type.kind}${type.bits}` : type.kind;
  return `[${type.values.map((value) => (/^\w[\w.-]*$/.test(value) ? value : JSON.stringify(value))).join(', ')}]`;
}

/** Prints a combination as YAML, such as `{T: int8, U: [int16, int32]}`. */
export function printCombination({ cells }: Combination): string {
  const choices = cells.map(({ variable, types, written = types }) =>
    written.length === 1 ? `${variable}: ${written[0]}` : `${variable}: [${written.join(', ')}]`,
  );
  return `{${choices.join(', ')}}`;
}

function printArgument(value: Value<Dimension>, bare: readonly string[]): string {
  if (isList(value)) return `[${value.map((item) => printArgument(item, bare)).join(', ')}]`;
  if (!(value instanceof Tensor) || !isList(value.value)) return formatValue(value, bare);
  return `${value}=[${value.value.map((element) => formatValue(element, bare)).join(',')}]`;
}

/** Prints a call in call notation: the required inputs by position, then the rest by name, in declared order. */
export function printCall(call: Call<Dimension>, operator: Operator | undefined, { dataTypes }: Universe): string {
  const { op, args } = call;
  const bare = [...dataTypes, ...namesIn(call)];
  const parameters = operator?.parameters ?? [];
  const inputs = parameters.filter((each) => isOperand(each) && !each.optional).map(({ name }) => name);
  const positional = inputs.filter((_, at) => inputs.slice(0, at + 1).every((name) => args.has(name)));
  const names = new Set([...positional, ...parameters.map(({ name }) => name), ...args.keys()]);
  const parts = [...names].flatMap((name) => {
    const value = args.get(name);
    return value === undefined ? [] : (positional.includes(name) ? '' : `${name}=`) + printArgument(value, bare);
  });
  return `${op}(${parts.join(', ')})`;
}

/** Prints outputs as an example's `gives` key writes them. */
export function printOutputs(outputs: readonly TensorType<Expression>[], dataTypes: readonly string[] = []): string {
  const text = (size: Expression): string =>
    isBuiltin(size, 'between') ? operandsOf(size).map(text).join('..') : printExpression(size, dataTypes);
  return outputs.map(({ dataType, shape }) => new TensorType<string>(dataType, shape.map(text))).join(', ');
}

/** Joins conditions with `and`, and brackets those that bind more loosely. */
export function printConditions(conditions: readonly string[]): string {
  const loose = (text: string): boolean => conditions.length > 1 && /^if | or /.test(text);
  return conditions.map((text) => (loose(text) ? `(${text})` : text)).join(' and ');
}
