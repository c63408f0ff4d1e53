// Whole definitions that nobody would write, to reach combinations that no real operator has.
import { Tensor } from '../../src/model/value.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { definition } from './operators.js';

const CONFIG = `format: 1
dataTypes: [float32, float16, int32, uint8]
functions:
  need:
    parameters: [condition, value]
    steps: |
      require condition
      return value
  orElse:
    parameters: [value, fallback]
    steps: |
      return if given(value) then value else fallback
  ones:
    parameters: [count]
    steps: |
      return [1 for _i in range(count)]
  withDimension:
    parameters: [shape, axis, dimension]
    steps: |
      require axis < size(shape)
      return [if i == axis then dimension else shape[i] for i in range(size(shape))]
`;

/** `$N`, `$L`, `$B` and `$T` stand for a number, a list of numbers, a boolean and a data type. */
const LEAVES = {
  N: ['x.rank', 'x.rank', '0', '1', '2', 'x.size'],
  L: ['x.shape', 'x.shape', '[]', '[1, 2]', 'range(x.rank)'],
  B: ['x.rank > 1', 'x.type in [float32, uint8]'],
  T: ['x.type', 'x.type', 'int32'],
};

const FORMS = {
  N: [
    '($N + $N)',
    '($N - $N)',
    '($N * $N)',
    '($N / 2)',
    '($N % 3)',
    'floorDiv($N, $N)',
    'ceilDiv($N, max(1, $N))',
    'max($N, $N)',
    'min($N, $N)',
    'size($L)',
    'sum($L)',
    'product($L)',
    'max(concat([1], $L))',
    'concat($L, [1, 1])[1]',
    '(if $B then $N else $N)',
    'need($B, $N)',
    'cast($N, uint8)',
    'size([d for d in $L if d in $L])',
  ],
  L: [
    'take($L, max(0, floor($N)))',
    'drop($L, 1)',
    'concat($L, $L)',
    'reverse($L)',
    '[$N]',
    '[$N, $N]',
    'broadcast($L, $L)',
    '[max(1, min(d, 9)) for d in $L]',
    '[d for d in $L if d > $N]',
    '[d for d in $L if d not in $L]',
    '[if d == $N then 1 else d for d in $L]',
    '[if d < 0 then d + x.rank else d for d in $L]',
    '(if $B then $L else $L)',
    'withDimension($L, 0, $N)',
    'ones(min(3, max(0, floor($N))))',
  ],
  B: [
    '$N < $N',
    '$N <= $N',
    '$N == $N',
    '$N != $N',
    '$L == $L',
    '$T == $T',
    '$N in $L',
    '($B and $B)',
    '($B or $B)',
    '(not ($B))',
    'distinct($L)',
    'validDimension($N)',
    'all([d >= $N for d in $L])',
    'all([0 <= d < x.rank for d in $L])',
    'any([d == $N for d in $L])',
    'broadcastsTo($L, $L)',
    'blockBroadcastsTo($L, $L)',
    'broadcastable($L, $L)',
  ],
  T: ['(if $B then $T else $T)'],
};

const TYPE_CELLS = ['any', 'any', '[float32, int32]', 'same as x'];
const RANK_CELLS = ['N', 'N', '1 to N', '0 to 2', '2', 'same as x', '0 to x.rank', 'x.rank + 1', 'need(x.rank < 3, 1)'];

/** Inputs beside `x`, with the leaves that each brings. */
const INPUTS = {
  y: { N: ['y.rank'], L: ['y.shape', 'y.shape'], T: ['y.type'] },
  bias: {
    flag: 'optional: true',
    N: ['orElse(bias, x).rank'],
    L: ['(if given(bias) then bias.shape else [])'],
    B: ['given(bias)', '(not given(bias) or bias.rank == 1)'],
  },
  rest: {
    flag: 'variadic: true',
    N: ['size(rest)', 'rest[0].rank'],
    L: ['rest[size(rest) - 1].shape', '[t.rank for t in rest]'],
    B: ['all([t.shape == x.shape for t in rest])', 'size(rest) > 4'],
  },
};

/** Attributes, with the value that a first call gives to one that it must give. */
const ATTRIBUTES = {
  n: { type: 'uint = 1', N: ['n', 'n'], L: ['drop(x.shape, n)', 'ones(n)'], B: ['n <= 20', 'n in [2, 16]'] },
  k: { type: 'int', value: 1, N: ['k'], B: ['-x.rank <= k < x.rank'] },
  m: { type: 'uint?', N: ['orElse(m, 2)'], B: ['given(m)', '(given(m) and m > 1)'] },
  r: { type: 'float = 1', N: ['floor(x.rank * r)', 'cast(r, int32)'], B: ['r > 0.5'] },
  ns: { type: 'list of uint = [1]', N: ['size(ns)'], L: ['ns', 'ns'], B: ['size(ns) <= 3', 'size(ns) > 12'] },
  axes: { type: 'list of int', value: [0], L: ['axes'], B: ['size(axes) <= 2'] },
  pads: {
    type: 'list of list of uint = []',
    N: ['size(pads)'],
    L: ['[size(p) for p in pads]', 'concat(pads, [[1]])[0]'],
  },
  parts: { type: 'uint or list of uint = 2', L: ['(if isList(parts) then parts else [parts])'], B: ['isList(parts)'] },
  flag: { type: 'bool = false', B: ['flag', 'flag'] },
  mode: { type: '[low, high] = low', B: ['mode == "low"', 'mode == "high"'] },
  name: { type: 'string = a', B: ['name == "a"', 'name == "b"'] },
  to: { type: 'dataType', value: 'int32', T: ['to'] },
};

/** Shapes with their ranks, which are true of most, so that many definitions pass and others only just fail. */
const SHAPES = [
  ['$1', 'size($1)'],
  ['x.shape', 'same as x'],
  ['concat(x.shape, $1)', 'x.rank + size($1)'],
  ['broadcast(x.shape, $1)', 'max(x.rank, size($1))'],
  ['drop(x.shape, 1)', 'x.rank - 1'],
  ['[d for d in x.shape if d not in $1]', '0 to x.rank'],
  ['[x.shape[i] for i in range(x.rank) if i not in $1]', 'x.rank - size($1)'],
  ['withDimension(x.shape, 0, size($1) + 1)', 'same as x'],
  ['$1', 'N'],
  ['$1', 'N'],
  ['$1', '1 to N'],
  ['$1', '0 to 3'],
];

const WIDEST = '9223372036854775807';

/** What a definition with constant inputs, 64-bit numbers and sizes from the data has besides. */
const VALUED = {
  config: `constants: {most: ${WIDEST}}\nnumberFormats: {float16: float8e5m2}\n`,
  limits: [
    '',
    `limits: {minDimension: 0, maxDimension: ${WIDEST}, maxElements: ${WIDEST}}\n`,
    `limits: {maxDimension: ${WIDEST}, maxElements: ${WIDEST}}\n`,
  ],
  inputs: {
    c: {
      flag: 'constant: true',
      N: ['c.size', 'sum(c.value)', 'concat(c.value, [1])[0]'],
      L: ['c.value', 'c.value'],
      B: ['c.size == x.rank'],
    },
  },
  attributes: {
    end: { type: `int64 = ${WIDEST}`, N: ['end', 'min(end, x.size)'], B: ['end == most', 'end < most'] },
    ends: { type: 'list of uint64 = [1]', L: ['ends'], B: ['most in ends'] },
  },
  forms: {
    N: ['indexOf($L, $N)', 'indexOf($L, $N)', 'min($N, most)', 'floor(cast($N, float16))', 'floor(cast($N, float32))'],
    L: ['slice($L, 1, max(0, floor($N)))', 'slice($L, $N, 2)', 'repeat($N, x.rank)', 'repeat(1, min(3, $N))'],
    B: ['$N <= most'],
  },
};

const PLAIN = { inputs: {}, attributes: {}, forms: {} };

const quoted = (cell) => JSON.stringify(cell);

class Writer {
  constructor(random, extra) {
    this.random = random;
    this.extra = extra;
    const some = (choices, share) => Object.entries(choices).filter(() => random.chance(share));
    this.inputs = [...some(INPUTS, 0.3), ...some(extra.inputs, 0.7)];
    this.attributes = [...some(ATTRIBUTES, 0.2), ...some(extra.attributes, 0.5)];
  }

  expand(text, depth) {
    const { random } = this;
    return text.replace(/\$([NLBT])/g, (_, kind) => {
      const forms = [...FORMS[kind], ...(this.extra.forms[kind] ?? [])];
      if (depth > 0 && random.chance(0.65)) return this.expand(random.oneOf(forms), depth - 1);
      const own = [...this.inputs, ...this.attributes].flatMap(([, leaves]) => leaves[kind] ?? []);
      return random.oneOf(own.length > 0 && random.chance(0.6) ? own : LEAVES[kind]);
    });
  }

  inputRows() {
    const { random } = this;
    const required = random.chance(0.1) ? ['required: {ranks: 1 to 3}'] : [];
    const rows = this.inputs.map(([name, { flag }]) => [
      name,
      [random.oneOf(TYPE_CELLS), quoted(random.oneOf(RANK_CELLS)), ...(flag ? [flag] : [])],
    ]);
    return { x: ['any', random.oneOf(['N', '1 to N', '1 to 3']), ...required], ...Object.fromEntries(rows) };
  }

  /** An output's row, the steps that make it, and the list that it adds to the result. */
  output(name, isLast) {
    const { random } = this;
    const list = this.expand('$L', random.integer(0, 2));
    const [shape, ranks] = random.oneOf(SHAPES).map((text) => text.replace('$1', list));
    const type = this.expand('$T', 1);
    const types = random.chance(0.6) ? 'any' : { int32: '[int32]', to: 'same as to' }[type];
    const row = [types ?? 'same as x', quoted(ranks)];
    const steps = [`let ${name} = ${shape}`];
    if (random.chance(0.85)) steps.push(`require all([validDimension(d) for d in ${name}])`);
    const isRanged = this.extra === VALUED && random.chance(0.2);
    const sizes = isRanged ? `[between(${this.expand('min(d, $N)', 0)}, d) for d in ${name}]` : name;
    const tensor = `tensor(${type}, ${sizes})`;
    if (isLast && random.chance(0.2)) {
      const items = `[${tensor} for _i in range(max(1, floor(${this.expand('$N', 1)})))]`;
      return { row: [...row, 'variadic: true'], steps, items: random.chance(0.2) ? `take(${items}, 12)` : items };
    }
    if (name === 'first' || random.chance(0.5)) return { row, steps, items: `[${tensor}]` };
    const when = this.expand('$B', 1);
    const made = random.chance(0.85) ? when : this.expand('$B', 1);
    return { row: [...row, `when: ${quoted(when)}`], steps, items: `(if ${made} then [${tensor}] else [])` };
  }

  text() {
    const { random } = this;
    const names = ['first', 'second', 'third'].slice(0, random.oneOf([1, 1, 2, 2, 3]));
    const outputs = names.map((name) => this.output(name, name === names.at(-1)));
    const requirements = Array.from({ length: random.oneOf([0, 0, 1, 1, 2]) }, () =>
      this.expand('require $B', random.integer(0, 2)),
    );
    return definition({
      op: random.chance(0.2) ? '[f, g]' : 'f',
      inputs: this.inputRows(),
      attributes: Object.fromEntries(this.attributes.map(([name, { type }]) => [name, type])),
      outputs: Object.fromEntries(names.map((name, at) => [name, outputs[at].row])),
      steps: [
        ...requirements,
        ...outputs.flatMap(({ steps }) => steps),
        `return concat(${outputs.map(({ items }) => items).join(', ')})`,
      ],
    });
  }

  /** Calls for brute force to start from. They have the right arguments, and need not be accepted. */
  seeds() {
    const attributes = this.attributes.flatMap(([name, { value }]) => (value === undefined ? [] : [[name, value]]));
    return [[2, 3], [2], [1, 2, 3]].map((shape) => {
      const tensor = new Tensor('float32', shape);
      const operands = { y: tensor, rest: [tensor], c: new Tensor('float32', [shape.length], { value: shape }) };
      const inputs = this.inputs.flatMap(([name]) => (name in operands ? [[name, operands[name]]] : []));
      return { op: 'f', args: new Map([['x', tensor], ...inputs, ...attributes]) };
    });
  }
}

/** A table for `f`, or for the family of `f` and `g`, which reads without an error. `text` shows it in a report. */
export function randomDefinition(random, extra = PLAIN) {
  const writer = new Writer(random, extra);
  const table = writer.text();
  const usual = random.chance(0.15) ? 'limits: {minDimension: 0}\n' : '';
  const limits = extra.limits ? extra.config + random.oneOf(extra.limits) : usual;
  const spec = readDefinitions({ path: 'optable.yaml', text: CONFIG + limits }, [{ path: 'f.yaml', text: table }]);
  return { spec, operator: spec.operators.get('f'), seeds: writer.seeds(), text: limits + table };
}

export const randomValuedDefinition = (random) => randomDefinition(random, VALUED);
