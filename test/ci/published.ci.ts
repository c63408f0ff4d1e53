import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { includeReader } from '../../src/host/disk.js';
import { readTextFile } from '../../src/host/files.js';
import { expand } from '../../src/read/bikeshed/markup/expand.js';
import { outlineOf } from '../../src/read/bikeshed/outline.js';
import { readStepList } from '../../src/read/bikeshed/prose/parse/step-list.js';
import { project } from '../support/cli.js';
import { nodesIn } from '../support/html.js';
import { randomFrom } from '../support/random.js';

const BIKESHED = resolve('.cache/bikeshed/bin/bikeshed');
const LISTS = 300;
const WORDS = [
  'plain',
  '[OUTER]',
  'no[NONE?]thing',
  'it&rsquo;s &#x3C; &le;',
  'a<span exclude-if="DREAM">b</span>',
  'a<span include-if="ED, WD">b</span>',
  '<if-wrapper include-if="text macro: INNER">a</if-wrapper> b',
];

function randomList({ oneOf: pick, chance }, margins, id) {
  const margin = () => Array.from({ length: pick([0, 1, 1, 2, 2, 3]) }, () => pick(margins)).join('');
  const steps = Array.from({ length: 6 }, (_, index) => `${margin()}1. s${index} ${pick(WORDS)}`);
  const included = chance(0.1) ? '\n\n<pre class=include>\npath: steps.inc\nmacros:\n\tinner: local\n</pre>' : '';
  return `<div id=list${id}>\n${steps.join('\n')}${included}\n\n</div>\n`;
}

const tidy = (text) => text.replace(/\s+/g, '').replace('&lt;', '<');

function published(parent) {
  const isList = ({ nodeName }) => nodeName === 'ol';
  const items = parent.childNodes.filter(isList).flatMap(({ childNodes }) => childNodes);
  return items
    .filter(({ nodeName }) => nodeName === 'li')
    .map((item) => {
      const own = item.childNodes.filter((node) => !isList(node)).flatMap((node) => [...nodesIn(node)]);
      return [tidy(own.map(({ value = '' }) => value).join('')), published(item)];
    });
}

test.each([
  ['a stated indent', 'Indent: 3', ['   ', '   ', '  ', ' ', '\t']],
  ['the usual indent', '', ['    ', '    ', '    ', '    ', '    ', '    ', '\t', ' ']],
  ['margins of two spaces', '', ['  ', '  ', '    ', ' ', '\t']],
])('random lists with %s are read as Bikeshed publishes them', { timeout: 300_000 }, (_, indent, margins) => {
  const random = randomFrom(1);
  const metadata = `Title: Lists\nShortname: lists\nLevel: 1\nStatus: DREAM\nURL: https://example.org/\nEditor: None\nAbstract: Lists.\nText Macro: INNER in\nText Macro: OUTER out [INNER]\n${indent}`;
  const lists = Array.from({ length: LISTS }, (_, id) => randomList(random, margins, id));
  const { root, path, read } = project({
    'index.bs': `<pre class=metadata>\n${metadata}\n</pre>\n\n${lists.join('\n')}`,
    'steps.inc': '1. first [INNER]\n\t1. second\n',
  });
  execFileSync(BIKESHED, ['--no-update', '--silent', '--die-on=nothing', 'spec', 'index.bs', 'index.html'], {
    cwd: root,
  });
  const isOurs = ({ attrs }) => attrs?.some(({ name, value }) => name === 'id' && /^list\d/.test(value));
  const expected = [...nodesIn(parse(read('index.html')))].filter(isOurs).map(published);

  const outline = outlineOf(expand(readTextFile(path('index.bs')), includeReader(path('index.bs'))));
  const { file, text, metadata: stated } = outline;
  const treeOf = (items) =>
    items.map(({ span, children }) => [tidy(text.slice(span.start, span.end)), treeOf(children)]);
  const divs = outline.blocks.filter(({ tag }) => tag === 'div');
  expect(expected.flat().length).toBeGreaterThan(LISTS);
  expect(
    divs.map(({ innerStart: start, innerEnd: end }) => treeOf(readStepList(text, { file, start, end }, stated.indent))),
  ).toEqual(expected);
});
