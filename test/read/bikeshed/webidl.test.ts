import { expect, test } from 'vitest';
import { checkSpecification } from '../../support/check.js';
import { edited } from '../../support/document.js';
import { algorithm, option, output, proseDocument, readText, THROW } from '../../support/prose.js';

const N = option('n');
const FOLD = 'MLOperand fold(MLOperand input, optional FoldOptions options = {});';
const withMember = (member, steps = output('« 1 »'), more = '') =>
  edited('MLOperand extra;', `MLOperand extra; ${member}`, proseDocument(steps)).replace('</script>', `${more}\n$&`);
const rulesOf = (text) => readText(text).spec.findings.map(({ rule, ops }) => `${rule} ${ops}`.trim());
const ofIdl = (text) => rulesOf(text).filter((rule) => /idl|signature|unknown-name/.test(rule));

test.each([
  ['[EnforceRange] octet', '255', 255],
  ['[EnforceRange] octet', '256', 'rejected'],
  ['[EnforceRange] byte', '-129', 'rejected'],
  ['[EnforceRange] unsigned short', '65536', 'rejected'],
  ['[EnforceRange] unsigned long long', '4294967297', 1000],
  ['[EnforceRange] long long', '9007199254740992', 'rejected'],
  ['octet', '258', 2],
  ['octet', '-1', 255],
  ['byte', '-250.9', 6],
  ['unsigned long', '4294967299', 3],
  ['[Clamp] octet', '300', 255],
  ['[Clamp] octet', '2.5', 2],
  ['[Clamp] octet', '3.5', 4],
  ['Small', '256', 'rejected'],
])('%s takes %s as %s', (type, given, seen) => {
  const steps = `1. If ${N} is greater than 1000, then set ${N} to 1000.\n${output(`« ${N} »`)}`;
  const { fold } = readText(withMember(`${type} n = 1;`, steps, 'typedef [EnforceRange] octet Small;'));
  expect(fold(`n=${given}`)).toBe(seen === 'rejected' ? seen : `float32[${seen}]`);
});

test.each([
  ['octet', 255, false],
  ['unsigned short', 255, true],
  ['unsigned long', 4294967295, false],
  ['unsigned long long', 4294967295, true],
])('the proof knows whether %s can exceed %d', (type, limit, can) => {
  const steps = `1. If ${N} is greater than ${limit}, then return |input|.\n${output('« 1 »', '"float32"')}`;
  const { findings } = checkSpecification(readText(withMember(`${type} n = 1;`, steps)).spec, { ops: ['fold'] });
  expect(findings.some(({ rule }) => rule === 'output-rank')).toBe(can);
});

test.each(['sequence<MLOperand> input, optional FoldOptions options = {}', 'MLOperand... input'])(
  '%s may be empty',
  (args) => {
    const faults = (steps) => {
      const { spec } = readText(edited(FOLD, `MLOperand fold(${args});`, proseDocument(steps)));
      const { findings } = checkSpecification(spec, { ops: ['fold'], maxRank: 1 });
      return findings.filter(({ rule }) => rule === 'step-fault').length;
    };
    expect(faults('1. Return |input|[0].')).toBe(1);
    expect(faults(`1. If |input| [=list/is empty=], then ${THROW}.\n1. Return |input|[0].`)).toBe(0);
  },
);

test.each([
  ['unsigned long n = "a";', true],
  ['boolean n = 3;', true],
  ['octet n = 256;', true],
  ['unsigned long n = -1;', true],
  ['long n = 1.5;', true],
  ['double n = Infinity;', true],
  ['double n = null;', true],
  ['Side n = 0;', true],
  ['DOMString n = [];', true],
  ['sequence<long> n = 0;', true],
  ['MLOperand n = {};', true],
  ['(Side or long) n = false;', true],
  ['long n = -0x10;', false],
  ['unrestricted double n = NaN;', false],
  ['double? n = null;', false],
  ['(Side or long) n = "left";', false],
  ['sequence<long> n = [];', false],
])('the default in `%s` is wrong: %s', (member, wrong) => {
  expect(ofIdl(withMember(member))).toEqual(wrong ? ['idl-default fold'] : []);
});

test.each([
  'long? n = 1;',
  '(Side or long) n = 1;',
  '(boolean or long) n = 1;',
  'sequence<long?> n;',
  'any n;',
  'bigint n;',
  'record<DOMString, long> n;',
  'SpinOptions n = {};',
])('`%s` is reported once a step reads it', (member) => {
  expect(ofIdl(withMember(member))).toEqual([]);
  const steps = `1. If ${N} [=map/exists=], then ${THROW}.\n${output('« 1 »')}`;
  expect(ofIdl(withMember(member, steps))).toEqual(['unread-idl fold']);
});

test.each([
  ['a nullable operand', withMember('MLOperand? n;')],
  ['an operand in a union', withMember('(MLOperand or double) n;')],
  ['an operand in an inner dictionary', withMember('Pair n;', undefined, 'dictionary Pair { MLOperand a; };')],
  ['an option named like an argument', withMember('long input;')],
  ['an undeclared parent', edited('FoldOptions : BaseOptions', 'FoldOptions : Elsewhere', withMember(''))],
  ['an overload', edited(FOLD, `${FOLD} MLOperand fold(sequence<MLOperand> all);`, withMember(''))],
])('%s keeps its operator from passing', (_, text) => {
  expect(rulesOf(text)).toContain('unread-idl fold');
});

test.each([
  'partial interface MLGraphBuilder { Promise<MLOperand> later(MLOperand input); };',
  'interface Other { MLOperand twist(MLOperand input); };',
])('a method on tensors that is no operator is reported: %s', (more) => {
  expect(ofIdl(withMember('', undefined, more))).toEqual(['unread-idl']);
});

test.each([
  [`1. If ${N} is less than 0, then ${THROW}.`, false],
  [`1. Let |m| be ${N}.\n1. If |m| is less than 0, then ${THROW}.`, false],
  [`1. Set ${N} to the result of [=casting=] ${N} to ${option('type')}.`, false],
  [`1. If ${N} exists and ${option('type')} exists:\n    1. If ${N} is less than 0, then ${THROW}.`, false],
  [`1. If ${N} exists and ${option('type')} exists:\n    1. If ${N} is less than 0, then return |input|.`, true],
  [`1. If ${N} is Infinity, then return |input|.`, true],
  [`1. Let |m| be ${N}.\n1. If |m| is not less than 0, then return |input|.`, true],
  [`1. Let |r| be |input|'s [=MLOperand/rank=].\n1. If |r| is 3 and ${N} is less than 0, then ${THROW}.`, true],
])('an unrestricted number in "%s" is reported: %s', (step, reported) => {
  const steps = `${step}\n${output('« 1 »')}`;
  expect(ofIdl(withMember('unrestricted double n = 0;', steps))).toEqual(reported ? ['unread-idl fold'] : []);
  expect(ofIdl(withMember('double n = 0;', steps))).toEqual([]);
});

test("a document's own cast to the data type of an option only copies an unrestricted number", () => {
  const steps = `1. Set ${N} to the result of [=casting=] ${N} to ${option('type')}.\n${output('« 1 »')}`;
  const cast = algorithm(
    'To <dfn>cast</dfn> a number |x| to a given {{MLOperandDataType}} |type|, perform the following steps:',
    '1. If |type| is "float32", then return |x|.\n1. Return 0.',
  );
  const { findings } = readText(`${withMember('unrestricted double n = 0;', steps)}\n${cast}`);
  expect(findings.filter((finding) => finding.startsWith('unread'))).toEqual([]);
});

const PLAIN = withMember('', `1. If ${option('axis')} is 1, then ${THROW}.\n${output('« 1 »')}`);
const moved = (declarations) => edited(`interface MLGraphBuilder {\n  ${FOLD}\n};`, declarations, PLAIN);
const MIXIN = moved(
  `interface mixin Folding { ${FOLD} }; interface MLGraphBuilder {}; MLGraphBuilder includes Folding;`,
);

test.each([
  ['a mixin', MIXIN],
  [
    'a mixin that links name',
    MIXIN.replace('for=MLGraphBuilder>fold', 'for=Folding>fold').replace('MLGraphBuilder/fold', 'Folding/fold'),
  ],
  ['a parent interface', moved(`interface Base { ${FOLD} }; interface MLGraphBuilder : Base {};`)],
  [
    'typedefs',
    moved(`interface MLGraphBuilder { T fold(T input, optional A options = {}); };
      typedef B A; typedef FoldOptions B; typedef MLOperand T;`),
  ],
])('an operator is the same through %s', (_, text) => {
  const summary = ({ spec, fold }) => [[...spec.operators.keys()].sort(), fold(), fold('axis=1')];
  expect(summary(readText(text))).toEqual([['fold', 'spin'], 'float32[1]', 'rejected']);
  expect(rulesOf(text)).toEqual(rulesOf(PLAIN));
});

test.each(['enum Side { "up" };', 'typedef long A; typedef short A;'])('`%s` declares a name twice', (more) => {
  expect(ofIdl(withMember('', undefined, more))).toEqual(['signature']);
});
