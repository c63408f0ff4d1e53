// Holds the answers for named dimensions against concrete calls, at every small size.
import { NamedCall } from '../../../src/engine/named/run-named.js';
import { runCall } from '../../../src/engine/run/run-call.js';
import { parseCall } from '../../../src/language/parse-call.js';
import { formatOutputs, Tensor } from '../../../src/model/value.js';
import { specOf } from '../../support/operators.js';
import { randomFrom } from '../../support/random.js';

const LARGEST = 9;
const MOST_ELEMENTS = 40;

function randomSteps({ oneOf, integer, chance }) {
  const variables = ['x.shape[0]', 'x.shape[1]', 'y.shape[0]', 'y.shape[1]', 'n', 'x.size'];
  const atom = () => (chance(0.7) ? oneOf(variables) : integer(1, 4));
  const number = (depth) => {
    if (depth === 0) return atom();
    const [a, b] = [number(depth - 1), number(integer(0, depth - 1))];
    const divisor = chance(0.6) ? oneOf([2, 3, -2]) : oneOf([atom(), `max(${b}, 1)`]);
    return oneOf([
      () => `(${a} ${oneOf(['+', '+', '-', '*'])} ${b})`,
      () => `(${a} ${oneOf(['+', '-'])} ${b})`,
      () => `${oneOf(['floorDiv', 'ceilDiv'])}(${a}, ${divisor})`,
      () => `(${a} ${oneOf(['%', '%', '/'])} ${divisor})`,
      () => `${oneOf(['min', 'max'])}(${a}, ${b})`,
      () => `${oneOf(['floor', 'ceil'])}(${a} * ${oneOf([0.5, 1.5, 0.7])})`,
      () => `(if ${condition(depth - 1)} then ${a} else ${b})`,
      () => `[${a}, ${b}, ${atom()}][floor(${atom()}) % 3]`,
      () => `sum([d for d in concat(x.shape, y.shape) if d ${oneOf(['>', '!='])} ${atom()}])`,
      () => oneOf(['x.size / max(y.size, 1)', 'y.size', 'broadcast(x.shape, y.shape)[1]']),
    ])();
  };
  const condition = (depth) => {
    const compare = () => `${number(depth)} ${oneOf(['==', '!=', '<', '<=', '>', '>='])} ${number(0)}`;
    if (chance(0.6)) return compare();
    return oneOf([
      () => `(${compare()} ${oneOf(['and', 'or', 'or'])} ${compare()})`,
      () => `${number(depth)} ${oneOf(['in', 'not in'])} [1, 3, ${atom()}]`,
      () => `cast(${number(depth)} * 40, uint8) ${oneOf(['<', '>='])} 255`,
      () => `distinct([${atom()}, ${atom()}, ${number(depth)}])`,
      () => `${oneOf(['broadcastable', 'broadcastsTo', 'blockBroadcastsTo'])}(x.shape, y.shape)`,
      () => `(${variables[0]} != 0 and ${number(depth)} % ${variables[0]} == 0)`,
    ])();
  };
  const requires = Array.from({ length: integer(0, 2) }, () => `require ${condition(integer(0, 2))}`);
  const shape = `[${number(integer(1, 2))}, ${number(integer(0, 1))}]`;
  return [
    ...requires,
    `let shape = ${shape}`,
    'require all([validDimension(d) for d in shape])',
    'return tensor(x.type, shape)',
  ];
}

/** The answer as an operator, so that the interpreter evaluates it. */
function formulaOf({ outputs, provided }, names) {
  const spec = specOf({
    attributes: Object.fromEntries(names.map((name) => [name, 'uint'])),
    output: ['any', 'N'],
    steps: [
      ...provided.map((text) => `require ${text}`),
      `return tensor(${outputs[0].dataType}, [${outputs[0].shape}])`,
    ],
  });
  const operator = spec.operators.get('f');
  if (operator.broken) throw new Error(operator.broken.message);
  return (sizes) => {
    const args = new Map([['x', new Tensor('int32', [])], ...Object.entries(sizes)]);
    return runCall({ ...spec, limits: { ...spec.limits, minDimension: 0 } }, operator, { op: 'f', args });
  };
}

function* allSizes([name, ...others], least) {
  if (!name) yield {};
  else
    for (const rest of allSizes(others, least))
      for (let size = least; size <= LARGEST; size++) yield { ...rest, [name]: size };
}

const summary = (outcome) => (outcome.kind === 'accepted' ? formatOutputs(outcome.outputs) : outcome.kind);

/** Tries the definitions of these seeds. `wrong` lists each whose answer some sizes contradict. */
export function trial(firstSeed, count) {
  const result = { counts: { accepted: 0, rejected: 0, fault: 0, undecided: 0 }, calls: 0, wrong: [], reasons: {} };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const random = randomFrom(seed);
    const least = random.chance(0.25) ? 0 : 1;
    const steps = randomSteps(random);
    // Under the usual limits the solver can't try every size, and neither can this.
    const exhaustive = random.chance(0.6);
    const upper = exhaustive ? `, maxDimension: ${LARGEST}, maxElements: ${MOST_ELEMENTS}` : '';
    const limits = `limits: {minDimension: ${least}${upper}}`;
    const spec = specOf({ inputs: { x: 2, y: 2 }, attributes: { n: 'uint' }, steps }, limits);
    const operator = spec.operators.get('f');
    const pool = ['p', 'q', random.chance(0.3) ? 'max' : 'p', random.integer(1, 4)];
    const [a, b, c, d] = ['p', random.oneOf(pool), random.oneOf(pool), random.oneOf(pool)];
    const n = random.oneOf([b, 2, 3]);
    const text = `f(int32[${a},${b}], int32[${c},${d}], n=${n})`;
    const names = [...new Set([a, b, c, d])].filter((size) => typeof size === 'string');

    const answer = new NamedCall(spec, operator, parseCall(text, spec).call).run();
    result.counts[answer.kind]++;
    if (answer.kind === 'undecided') {
      const reason = answer.reason.replace(/:.*/, '');
      result.reasons[reason] = (result.reasons[reason] ?? 0) + 1;
      continue;
    }
    const byFormula = answer.kind === 'accepted' ? formulaOf(answer, names) : () => ({ kind: 'rejected' });
    const seen = new Set();
    let contradiction = '';
    for (const sizes of allSizes(names, least)) {
      const sized = (size) => sizes[size] ?? size;
      const [x, y] = [
        [a, b],
        [c, d],
      ].map((shape) => new Tensor('int32', shape.map(sized)));
      if (x.elementCount > MOST_ELEMENTS || y.elementCount > MOST_ELEMENTS) continue;
      const direct = runCall(spec, operator, { op: 'f', args: new Map(Object.entries({ x, y, n: sized(n) })) });
      result.calls++;
      seen.add(direct.kind);
      const agrees =
        answer.kind === 'fault' ? direct.kind !== 'accepted' : summary(direct) === summary(byFormula(sizes));
      if (!agrees) contradiction ||= JSON.stringify(sizes);
    }
    if (exhaustive && !seen.has(answer.kind)) contradiction ||= `no sizes are ${answer.kind}`;
    if (exhaustive && answer.provided?.length > 0 && !seen.has('rejected'))
      contradiction ||= 'the conditions always hold';
    if (contradiction)
      result.wrong.push({ seed, steps, text, answer: [summary(answer), answer.provided], contradiction });
  }
  return result;
}
