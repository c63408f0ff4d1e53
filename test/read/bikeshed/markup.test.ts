import { expect, test } from 'vitest';
import { asSaved, positionOf, textOf } from '../../../src/base/source.js';
import { Workspace } from '../../../src/workspace/workspace.js';
import { edited } from '../../support/document.js';
import { algorithm, method, option, output, proseDocument, readText, THROW } from '../../support/prose.js';

const TEST = `1. If |input|'s [=MLOperand/rank=] is 2, then ${THROW}.`;
const TEXT = proseDocument(`${TEST}\n1. If ${option('flag')} is true:\n    1. ${THROW}.\n${output('« 4 »')}`);
const SUBSTEP = `        1. ${THROW}.`;
const SPINNING = '# Spinning';
const FENCE = '```';

const changed = (from, to) => edited(from, to, TEXT);
const withMetadata = (lines, text) => `<pre class=metadata>\nStatus: w3c/ED\n${lines}\n</pre>\n${text}`;
const between = (markup) => changed(SPINNING, `${markup}\n\n${SPINNING}`);
const include = (path, more = '') => `<pre class=include>\npath: ${path}\n${more}</pre>`;
const described = ({ rule, ops, span }) => `${rule} [${ops}] ${textOf(asSaved(span))}`;

function summary(text) {
  const { spec, fold } = readText(text);
  const { types, ranks } = spec.operators.get('fold').table.inputs[0];
  return {
    findings: spec.findings.map(({ rule, message }) => `${rule} ${message}`),
    operators: [...spec.operators.keys()],
    cells: [types.types, ranks.min, ranks.max],
    answers: [fold(), fold('int32[1,1]'), fold('flag=true')],
  };
}

const CLEAN = summary(TEXT);
const added = (text) =>
  readText(text)
    .spec.findings.filter(({ rule, message }) => !CLEAN.findings.includes(`${rule} ${message}`))
    .map(described);

test('the sample reads as meant', () => {
  expect(CLEAN).toMatchObject({ cells: [['float32', 'int32'], 1, 3], answers: ['float32[4]', 'rejected', 'rejected'] });
});

test.each([
  [
    'tags in upper case',
    TEXT.replace(/<\/?(?:dfn|table|tr|td|th|details|summary|script)\b/g, (tag) => tag.toUpperCase()),
  ],
  [
    'data- attributes',
    TEXT.replaceAll('link-for', 'data-link-for').replaceAll('method for=', 'data-dfn-type=method data-dfn-for='),
  ],
  ['a `>` in an attribute', changed('<table id=limits-fold', '<table title="a > b" id=limits-fold')],
  ['entities', TEXT.replaceAll("|'s", '|&rsquo;s').replaceAll('«', '&#xAB;').replace('1 to 3', '1&nbsp;to&#32;3')],
  ['typed links', TEXT.replaceAll('flag}}', 'flag!!dict-member}}').replaceAll('/rank=]', '/rank!!dfn=]')],
  ['links as tags', changed('[=MLOperand/rank=]', '<a data-link-for=MLOperand lt=rank>rank</a>')],
  ['macros', withMetadata('Text Macro: TOP 3\nText Macro: ALL 1 to [TOP]', changed('1 to 3', '[ALL][NONE?]'))],
  ['a macro in a step', withMetadata(`Text Macro: FAIL ${THROW}`, TEXT.replaceAll(THROW, '[FAIL]'))],
  [
    'an excluded step',
    withMetadata('', changed(TEST, `1. <span exclude-if="WD, ed">Return |input|.</span>\n    ${TEST}`)),
  ],
  [
    'an included step',
    withMetadata('', changed(TEST, `1. <if-wrapper include-if=w3c/ED>${TEST.slice(3)}</if-wrapper>`)),
  ],
  [
    'an excluded row',
    withMetadata('', changed('<tr><td>{{input}}', '<tr include-if=REC><td>{{input}}<td>any<td>9\n<tr><td>{{input}}')),
  ],
  [
    'a condition on a macro',
    withMetadata('Text Macro: NEW 1', changed('1 to 3', '1 to 3<span exclude-if="text macro: NEW">0</span>')),
  ],
  ['WebIDL that is only shown', between('<pre class=idl data-no-idl>dictionary FoldOptions {};</pre>')],
  ['WebIDL in a note', between('<div class=note><pre class=idl>dictionary FoldOptions {};</pre></div>')],
  ...['blockquote class="wide demo"', 'div class=sample', 'ul><li class=note', 'figure class=non-normative'].map(
    (tag) => [
      `WebIDL in <${tag}>`,
      withMetadata(
        'Informative Classes: sample, demo',
        between(`<${tag}><pre class=idl>dictionary FoldOptions {};</pre></${tag.match(/\w+/)}>`),
      ),
    ],
  ),
  [
    'an informative span in a step',
    withMetadata('Informative Classes: why', changed(' is 2,', ' is 2 <span class="small why">or is 3</span>,')),
  ],
  [
    'a normative part of an example',
    changed('<script type=idl>', '<div class=example><div class=normative><script type=idl>').replace(
      '</script>',
      '</script></div></div>',
    ),
  ],
  ...['ABSTRACT', 'DATE', 'VSHORTNAME', 'LONGSTATUS', 'VERSION'].map((name) => [
    `a condition on the built-in macro ${name}`,
    withMetadata(
      'Abstract: Folds.\nShortname: fold\nED: https://example.org/',
      changed('1 to 3', `1 to 3<span exclude-if="text macro: ${name}">0</span>`),
    ),
  ]),
  ['a comment in a comment', between('<!-- Plans:\n1. Write more. <!-- Soon. -->')],
  ['a comment in a comment in WebIDL', changed('</script>', '<!-- old <!-- older -->\n</script>')],
  ['a fence in a longer one', between(`\`${FENCE}\n${FENCE}\n<!-- {{\n\`${FENCE}`)],
  ['markup in code and escaped', between('`{{` and `<del>` and \\{{ and \\[=')],
  ['a line of comment in a sentence', changed(' is 2,', '\n        <!-- Why? -->\n        is 2,')],
  ['a bare list of terms', between('<dfn for=MLOperand>rank</dfn>, <dfn for=MLOperand>dataType</dfn>.')],
  ['a change to running text', between('This is <del>old</del><ins>new</ins>.')],
  ['a heading with an underline of seven', between('Heading\n=======')],
  ['tabs and spaces mixed', changed(SUBSTEP, `\t    1. ${THROW}.`).replace(`    ${TEST}`, `\t${TEST}`)],
  [
    'a stated indent',
    withMetadata(
      'Indent: 2',
      TEXT.replace(/^(?: {4})+/gm, (margin) => margin.slice(margin.length / 2)),
    ),
  ],
  ['an ignored variable', changed(TEST, `${TEST}\n    1. Let <var ignore>spare</var> be 1.`)],
  [
    'a variable that the metadata ignores',
    withMetadata('Ignored Vars: a, spare', changed(TEST, `${TEST}\n    1. Let |spare| be 1.`)),
  ],
])('a document reads the same with %s', (_, text) => {
  expect(summary(text)).toEqual(CLEAN);
});

test.each([
  ['a comment', between('<!-- TODO'), '<!--'],
  ['a comment that borrows the end of the next', `${between('<!-- TODO')}\n<!-- done -->`, '<!--'],
  ['a comment that hides a step', between(`<!-- Why?\n${TEST} <!-- So. -->`), '<!--'],
  ['a note', between('<span class=note>'), '<span class=note>'],
  ['a fence', between(`${FENCE}js`), FENCE],
  ['a fence that borrows the opening of the next', `${between(FENCE)}\n${FENCE}js\n${FENCE}`, FENCE],
  ['a fence with a shorter end', between('~~~~\n~~~\n~~~'), '~~~~'],
  ['a block of code', between('<pre>'), '<pre>'],
  ['WebIDL', changed('</script>', ''), '<script type=idl>'],
  ['a comment in WebIDL', changed('</script>', '/* TODO\n</script>'), '/*'],
  ['an HTML comment in WebIDL', changed('</script>', '<!--\n</script>'), '<!--'],
  ['an example', between('<div class=example>'), '<div class=example>'],
  ['a tag', between('<div class="x>\n</div>'), '<div'],
  ["a table's tag", changed('options)">', 'options)>'), '<table'],
  ['a deletion', between('<del>'), '<del>'],
])('%s that is never closed fails every operator, and hides none', (_, text, opening) => {
  expect(added(text)).toEqual([`unclosed-markup [fold,spin] ${opening}`]);
});

test.each([
  ['a step', changed('{{TypeError}}', '{{TypeError'), 'unclosed-markup [fold] {{TypeError.'],
  ['a term', changed('[=MLOperand/rank=]', '[=MLOperand/rank]'), 'unclosed-markup [fold] [=MLOperand/rank]'],
  ['a cell', changed('as {{input}}', 'as {{input}'), 'unclosed-markup [fold] {{input}'],
  ['running text', between('See {{Side and {{Side}}.'), 'unclosed-markup [] {{Side'],
])('an unclosed link in %s is an error', (_, text, finding) => {
  expect(added(text)).toContain(finding);
});

test.each([
  ['two sides', `<<<<<<< HEAD\n${SUBSTEP}\n=======\n        1. Return |x|.\n>>>>>>> topic`, '<<<<<<< HEAD'],
  ['a base', `<<<<<<< HEAD\n${SUBSTEP}\n||||||| base\n<!--\n=======\n>>>>>>> topic`, '<<<<<<< HEAD'],
  ['one marker left', `${SUBSTEP}\n>>>>>>> topic`, '>>>>>>> topic'],
])('a merge conflict with %s is one error', (_, conflict, marker) => {
  const text = changed(SUBSTEP, conflict);
  expect([text, text.replaceAll('\n', '\r\n')].map(added)).toEqual(
    Array(2).fill([`merge-conflict [fold,spin] ${marker}`]),
  );
});

test.each([
  ['1 to 3<sup>1</sup>', /<sup>/],
  ['<del>1 to </del>3', /<del>/],
  ['<span hidden>1 to </span>3', /<span>/],
  ['1 to 3<a href=#note>1</a>', /"1 to 3 1"/],
  ['1<br>3', /"1 3"/],
])('the cell %s is reported, and claims nothing', (cell, message) => {
  const { findings, cells } = summary(changed('1 to 3', cell));
  expect(findings.filter((finding) => !CLEAN.findings.includes(finding))).toEqual([expect.stringMatching(message)]);
  expect(cells).toEqual([['float32', 'int32'], undefined, undefined]);
});

const HELPER = algorithm('To <dfn>halve</dfn> a number |n|, run these steps:', '1. Return |n|.');

test.each([
  ['a step', changed(TEST, `1. <ins>${TEST.slice(3)}</ins>`), '[fold] <ins>'],
  ['a hidden step', changed(TEST, `1. <span hidden>${TEST.slice(3)}</span>`), '[fold] <span hidden>'],
  [
    'a step with no display',
    changed(TEST, `1. <b style=display:none>${TEST.slice(3)}</b>`),
    '[fold] <b style=display:none>',
  ],
  ['a hidden row', changed('<tr><td>{{input}}', '<tr hidden><td>{{input}}'), '[fold] <tr hidden>'],
  [
    'a table',
    changed('<table id=limits-fold', '<del><table id=limits-fold').replace('</table>', '$&</del>'),
    '[fold] <del>',
  ],
  ['a shared algorithm', between(`<del>\n${HELPER}</del>`), '[fold,spin] <del>'],
  ['a condition with no status', changed(TEST, `1. <b exclude-if=ED>${TEST.slice(3)}</b>`), '[fold] <b exclude-if=ED>'],
])('markup that leaves %s in doubt is reported', (_, text, finding) => {
  expect(added(text)).toContain(`unread-markup ${finding}`);
});

test.each([
  ['by half a level', changed(SUBSTEP, SUBSTEP.slice(2)), `${THROW}.`, 'unread'],
  ['by spaces before a tab', changed(SUBSTEP, `      \t1. ${THROW}.`), `${THROW}.`, 'unread'],
  ['by a tab that looks wider', changed(SUBSTEP, `\t1. ${THROW}.`), `${THROW}.`, 'unread'],
  ['by a space too many', changed(TEST, ` ${TEST}`), TEST.slice(3), 'rejected'],
  [
    'under a complete step',
    changed('1. Return the', '    1. Return the'),
    expect.stringMatching(/^Return/),
    'rejected',
  ],
])('a step that is indented %s gets a warning, and runs as it is published', (_, text, step, answer) => {
  const { spec, fold } = readText(text);
  const strays = spec.findings.filter(({ rule }) => rule === 'stray-indent');
  expect(strays.map(({ ops, span }) => [ops, textOf(span)])).toEqual([[['fold'], step]]);
  expect(fold('flag=true')).toBe(answer);
});

test.each(['<!-- Why? -->1. ', '1) '])('"%s" starts no step, and is not passed over', (marker) => {
  expect(readText(changed(TEST, marker + TEST.slice(3))).fold()).toBe('unread');
});

async function withIncludes(text, files, workspace = new Workspace()) {
  const readInclude = (path) => (path in files ? { path, text: files[path] } : "doesn't exist");
  return workspace.readDocument({ path: 'index.bs', text }, { readInclude });
}

test('a finding stands in the file that holds its text, before and after includes and macros', async () => {
  const step = '1. If |[WHAT]| is [LONG], then return |input|.\n1. Let |a&#98;| be 1.\n';
  const text = withMetadata(
    'Text Macro: LONG 1 + 1 + 1 + 1',
    changed(SUBSTEP, `        ${include('steps.inc', 'macros:\n  what: nothing\n')}\n    1. Let |late| be [LONG].`),
  );
  const { findings } = await withIncludes(text, { 'steps.inc': include('inner.inc'), 'inner.inc': step });
  const places = findings
    .filter(({ rule }) => rule === 'unknown-name')
    .map(({ span }) => [asSaved(span).file.path, positionOf(span), textOf(asSaved(span))]);
  expect(places).toEqual([['inner.inc', { line: 1, column: 7 }, '|[WHAT]|']]);

  const clean = await withIncludes(text, { 'steps.inc': `1. ${THROW}.\n` });
  const { span } = clean.findings.find(({ rule }) => rule === 'unused-variable');
  expect(text.split('\n')[positionOf(span).line - 1].slice(positionOf(span).column - 1)).toBe('|late| be [LONG].');
});

test.each([
  ['is missing', {}, /a\.inc doesn't exist/],
  ['includes itself', { 'a.inc': `${FENCE}include\npath: a.inc\n${FENCE}` }, /a\.inc includes itself/],
])('an include that %s fails every operator', async (_, files, message) => {
  const { findings } = await withIncludes(between(include('a.inc')), files);
  expect(findings.filter(({ rule }) => rule === 'include-failed')).toMatchObject([
    { ops: ['fold', 'spin'], message: expect.stringMatching(message) },
  ]);
});

test('an accent reads the same whether or not it is a character of its own', () => {
  const text = changed(TEST, '1. Sauté |input|.');
  expect(summary(text.normalize('NFD'))).toEqual(summary(text));
});

test('a macro that uses itself is an error', () => {
  expect(added(withMetadata('Text Macro: A [A] [A]', between('[A]')))).toEqual(['input-limit [fold,spin] [A]']);
});

test('the workspace reads a document again when only an included file changes', async () => {
  const workspace = new Workspace();
  const text = proseDocument(undefined, include('a.inc'));
  const read = (steps) => withIncludes(text, { 'a.inc': method('fold', steps) }, workspace);
  const first = await read('1. Return |input|.');
  expect(await read('1. Return |input|.')).toBe(first);
  expect((await read('1. Return |nothing|.')).findings.map(described)).toContain('unknown-name [fold] |nothing|');
});

test('a condition on a macro that only a build may define is not decided', () => {
  const tag = '<span include-if="text macro: REPOSITORY">';
  expect(added(changed(TEST, `1. ${tag}${TEST.slice(3)}</span>`))).toContain(`unread-markup [fold] ${tag}`);
});

test('a raw include gives HTML, and no steps', async () => {
  const raw = '<pre class=include-raw>\npath: a.inc\n</pre>';
  const unread = async (text, content) =>
    (await withIncludes(text, { 'a.inc': content })).findings.filter(({ rule }) => /^unread/.test(rule)).map(described);
  expect(await unread(changed(SUBSTEP, `        ${raw}`), `1. ${THROW}.`)).toEqual([
    'unread-markup [fold] <pre class=include-raw>',
  ]);
  expect(await unread(between(raw), '1. See [=this=].')).toEqual([]);
});

test.each([
  ['include-raw', (idl) => `<pre class=idl>${idl}</pre>`],
  ['"include-code idl"', (idl) => idl],
])('WebIDL is read from <pre class=%s>', async (classes, wrapped) => {
  const [block, idl] = /<script type=idl>(.*?)<\/script>/s.exec(TEXT);
  const text = changed(block, `<pre class=${classes}>\npath: a.inc\n</pre>`);
  const { findings, operators } = await withIncludes(text, { 'a.inc': wrapped(idl) });
  expect([...operators.keys()]).toEqual(CLEAN.operators);
  expect(findings.map(({ rule, message }) => `${rule} ${message}`)).toEqual(CLEAN.findings);
});

test.each([
  ['Operators by category', 30, 20],
  ['Speeds', 12, 2],
  ['Operators that round', 30, 0],
])('a table "%s" that lists 10 of %i operators lacks %i', (caption, count, lacking) => {
  const names = Array.from({ length: count - 2 }, (_, at) => `op${at}`);
  const methods = names.map((name) => `MLOperand ${name}(MLOperand input);`).join('\n');
  const links = ['fold', 'spin', ...names.slice(0, 8)].map((name) => `{{MLGraphBuilder/${name}()}}`).join(', ');
  const { spec } = readText(
    between(`<script type=idl>partial interface MLGraphBuilder {\n${methods}};</script>
<table><caption>${caption}</caption><tr><td>${links}</table>`),
  );
  const warning = spec.findings.find(({ message }) => message.includes('lists every operator but'));
  expect(warning?.ops.length ?? 0).toBe(lacking);
});
