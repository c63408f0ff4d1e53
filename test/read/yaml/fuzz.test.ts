import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verbatim } from '../../../src/base/source.js';
import { Functions } from '../../../src/language/compile.js';
import { parseCall } from '../../../src/language/parse-call.js';
import { printCall, printCell, printExpression } from '../../../src/model/print.js';
import { withoutBroken } from '../../../src/model/specification.js';
import { answer, CONFIG, parseExpression, read, TABLE, withoutSpans, withSteps } from '../../support/definitions.js';
import { FUZZ } from '../../support/fuzz.js';

const fuzz = (name, input, check) => test(name, () => fc.assert(fc.property(input, check), FUZZ), 0);

const words = (text) => fc.constantFrom(...text.split(' '));
const soup = (tokens) =>
  fc
    .array(fc.oneof({ weight: 12, arbitrary: words(tokens) }, fc.string({ unit: 'binary', maxLength: 2 })), {
      maxLength: 14,
    })
    .chain((parts) => fc.constantFrom(parts.join(' '), parts.join('')));

const TOKENS =
  'let require return if then else for in not and or x a b axis .rank .shape ( ) [ ] , = == < + - * / 0 1 2.5 1e9 " "s" # \n N to same as max size __proto__ int32 int32[2]';

/** Grammatical, and often well typed. */
const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  const form = (write, ...parts) => fc.tuple(...parts).map((values) => write(...values));
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      words('0 1 -2 0.5 axis x x.rank x.shape x.type true given(bias) [] int32 layout "nchw"'),
      form((a, operator, b) => `${a} ${operator} ${b}`, inner, words('+ - * / % == != < >= in and or'), inner),
      form((operator, a) => `(${operator} (${a}))`, words('- not'), inner),
      form((a, b) => `[${a}, ${b}]`, inner, inner),
      form((a, b) => `(${a})[${b}]`, inner, inner),
      form((a, b, c) => `(if ${a} then ${b} else ${c})`, inner, inner, inner),
      form((a, b, c) => `[${a} for axis in ${b} if ${c}]`, inner, inner, inner),
      form((name, a) => `${name}(${a})`, words('size range sum max all distinct floor reverse isList largest'), inner),
      form((name, a, b) => `${name}(${a}, ${b})`, words('take concat min ceilDiv cast tensor broadcast'), inner, inner),
    ),
  };
});

function expectLocated(findings) {
  for (const { span, message } of findings) {
    expect(0 <= span.start && span.start <= span.end && span.end <= span.file.text.length, message).toBe(true);
    expect(message).not.toMatch(/undefined|\[object/);
  }
}

fuzz('any steps load, or give located errors', soup(TOKENS), (steps) => {
  const spec = withSteps(steps);
  expectLocated(spec.findings);
  expect(withoutBroken(spec).operators.size === 1).toBe(!spec.findings.some(({ severity }) => severity === 'error'));
});

fuzz('steps that pass the type checker never meet a value of the wrong kind', expression, (text) => {
  const spec = withSteps(`let _value = ${text}\nreturn x`);
  expectLocated(spec.findings);
  if (withoutBroken(spec).operators.size === 0) return;
  expect(answer(spec, 'f(float32[2,3])')).not.toMatch(/expected (a number|a list|a tensor|a data type|true or false)/);
});

fuzz('a printed expression parses back to the same tree', expression, (text) => {
  const names = ['x', 'bias', 'axis', 'layout'].map((name) => [name, undefined]);
  const scope = { parameters: new Map(names), functions: new Functions(['int32']) };
  const parse = (source) => parseExpression(verbatim({ path: 'test', text: source }), scope, []);
  const tree = parse(text);
  expect(withoutSpans(parse(printExpression(tree, ['int32'])))).toEqual(withoutSpans(tree));
});

const mix = read(TABLE);

fuzz(
  'any call is refused with a place, or prints back',
  soup('int32[2] int32[] float32[ 1 -1 0.5 1/3 , , , ] [ a= axis= "s" true )'),
  (text) => {
    const { call, error } = parseCall(`mix(${text})`, mix);
    if (error) return expectLocated([error]);
    const printed = printCall(call, mix.operators.get('mix'), mix);
    expect(parseCall(printed, mix).call).toEqual(call);
  },
);

fuzz(
  'any cell is refused with a place, or prints back',
  fc.tuple(words('types ranks'), soup(TOKENS)),
  ([column, text]) => {
    const withCell = (cell) =>
      read(TABLE.replace(new RegExp(`${column}: .*`), () => `${column}: ${JSON.stringify(cell)}`));
    const { findings, tables } = withCell(text);
    expectLocated(findings);
    if (column === 'types' || tables.length === 0) return;
    const { ranks } = tables[0].inputs[0];
    expect(withoutSpans(withCell(printCell(ranks)).tables[0].inputs[0].ranks)).toEqual(withoutSpans(ranks));
  },
);

const splice = fc.record({
  inConfig: fc.boolean(),
  at: fc.nat(1000),
  cut: fc.nat(12),
  text: soup(': - ? [ ] { } , &a *a <<: !!set !x | > " \' \\ # \n \n\t \r --- ... % ~ ` op: steps: __proto__:'),
});
const RICH_CONFIG = `${CONFIG}typeSets:\n  floats: [float32]\nfunctions:\n  f:\n    parameters: [p]\n    steps: |\n      return p\nglossary: {term: Text.}\n`;

fuzz('any damage to the YAML gives located findings', fc.array(splice, { minLength: 1, maxLength: 3 }), (splices) => {
  const texts = [TABLE, RICH_CONFIG];
  for (const { inConfig, at, cut, text } of splices) {
    const old = texts[Number(inConfig)];
    const start = at % (old.length + 1);
    texts[Number(inConfig)] = old.slice(0, start) + text + old.slice(start + cut);
  }
  const spec = read(...texts);
  expectLocated(spec.findings);
  expect(spec.operators.size + spec.findings.length).toBeGreaterThan(0);
});
