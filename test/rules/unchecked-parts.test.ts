import { expect, test } from 'vitest';
import { readDocument } from '../../src/workspace/document.js';
import { edited } from '../support/document.js';
import { DOCUMENT, INCLUDED } from '../support/edited-sources.js';

const TEXT = DOCUMENT.replace(/<pre class=include>[^<]*<\/pre>/, INCLUDED);

const found = (text) =>
  readDocument({ path: 'index.bs', text }).findings.map(({ rule, ops }) => `${rule} ${ops}`.trim());
const withMethod = (method) => `${TEXT}\n<script type=idl>partial interface MLGraphBuilder { ${method}; };</script>`;

test.each(['MLOperan', 'undefined', 'BaseOptions', 'sequence<long>'])(
  'a method with a table that returns %s',
  (type) => {
    expect(found(edited('MLOperand keep(', `${type} keep(`, TEXT))).toEqual(['lost-operator']);
  },
);

test('a method with no table is lost only if its result is a misspelt tensor', () => {
  expect(found(withMethod('sequence<MLOperan> cut(MLOperand input)'))).toEqual(['lost-operator']);
  expect(found(withMethod('Promise<Elsewhere> finish(MLOperand output)'))).toEqual([]);
});

test.each([
  ['an algorithm', INCLUDED, ['defined-twice lift,raise']],
  ['a property', "An {{MLOperand}}'s <dfn for=MLOperand>rank</dfn> is 3.", ['defined-twice lift,raise,keep']],
  ['a range', 'A <dfn>valid dimension</dfn> is an integer greater than 2.', ['defined-twice lift,raise,keep']],
  ['a namesake of another interface', "A {{Player}}'s <dfn for=Player>rank</dfn> is its place.", []],
  [
    'descriptions in two lists',
    '<div dfn-for=A><dfn>shape</dfn> of A.</div>\n<div dfn-for=B><dfn>shape</dfn> of B.</div>',
    [],
  ],
  ['an attribute', 'The <dfn attribute for=MLOperand>rank</dfn> [=getter steps=] are to return 1.', []],
  ['a term that no step uses', 'A <dfn for=X>widget</dfn> is a thing.\n\nA <dfn for=X>widget</dfn> is a gadget.', []],
])('a second definition of %s', (_, definition, expected) => {
  expect(found(`${TEXT}\n\n# More # {#more}\n\n${definition}\n`)).toEqual(expected);
});
