import { expect, test } from 'vitest';
import { compareCells } from '../../../src/engine/compare/cells.js';
import {
  ANY,
  DOCUMENT,
  edited,
  F32,
  I8,
  MIX_TABLE,
  N,
  read,
  SCAN_TABLE,
  sameRank,
  sameType,
} from '../../support/document.js';

const changes = (old, now) => compareCells(read(old), read(now));
const rank = (name) => `{{${name}}}'s [=Value/rank=]`;
const MAXIMUM = `maximum of ${rank('left')} and ${rank('right')}`;
const OPPOSITES = { widens: 'narrows', narrows: 'widens', added: 'removed', removed: 'added' };

test('nothing changes when only lines move', () => {
  expect(changes(DOCUMENT, `\n\n${DOCUMENT.replaceAll('</tr>', '')}`)).toEqual([]);
});

test.each([
  [ANY, F32, 'left', 'allowed data types', 'narrows'],
  [ANY, `${F32}, ${I8}, {{Kind/"u8"}}`, 'left', 'allowed data types', 'none'],
  [`${F32}, ${I8}`, `${I8}, ${F32}`, 'left', 'required data types', 'none'],
  [`${F32}, ${I8}`, `${F32}, {{Kind/"u8"}}`, 'left', 'required data types', 'shifts'],
  [`${F32}, ${I8}`, `${F32}, ${I8}, {{Kind/"i4"}}`, 'left', 'required data types', 'widens'],
  [sameType('left'), ANY, 'right', 'allowed data types', 'widens'],
  [sameType('left'), F32, 'right', 'allowed data types', 'shifts'],
  [sameType('source'), F32, 'firstState', 'allowed data types', 'none'],
  [`1 to ${N}`, N, 'source', 'allowed ranks', 'widens'],
  [`1 to ${N}`, '1 to 40', 'source', 'allowed ranks', 'narrows'],
  [`1 to ${N}`, `2 or ${N}`, 'source', 'allowed ranks', 'unknown'],
  ['1 to 3', '0 to 2', 'source', 'required ranks', 'shifts'],
  ['1 to 3', '', 'source', 'required ranks', 'removed'],
  [sameRank('source'), rank('source'), 'outputs[0]', 'allowed ranks', 'none'],
  [sameRank('source'), `0 to ${rank('source')}`, 'outputs[0]', 'allowed ranks', 'widens'],
  [sameRank('source'), `1 to ${N}`, 'outputs[0]', 'allowed ranks', 'widens'],
  [sameRank('source'), "{{ScanOptions/window}}'s [=list/size=]", 'outputs[0]', 'allowed ranks', 'unknown'],
  [MAXIMUM, N, 'output', 'allowed ranks', 'widens'],
  [MAXIMUM, sameRank('left'), 'output', 'allowed ranks', 'shifts'],
  [MAXIMUM, `maximum of ${rank('right')} and ${rank('left')}`, 'output', 'allowed ranks', 'none'],
  [' if {{ScanOptions/keepLast}} is true', '', 'outputs[1]', 'condition', 'removed'],
  ['<td>{{ScanOptions/firstState', '<td>{{Options/firstState', 'firstState', 'link', 'none'],
  ['<td>{{ScanOptions/firstState}}', '<td>', 'firstState', 'row', 'removed'],
  ['limits-scan', 'scan', undefined, 'id', 'none'],
  [SCAN_TABLE, '', undefined, 'table', 'removed'],
])('case %#: %s', (from, to, operand, subject, effect) => {
  const summary = (list) => list.map((change) => [change.operand, change.subject, change.effect]);
  expect(summary(changes(DOCUMENT, edited(from, to)))).toEqual([[operand, subject, effect]]);
  expect(summary(changes(edited(from, to), DOCUMENT))).toEqual([[operand, subject, OPPOSITES[effect] ?? effect]]);
});

test('a family shares a change, and a table that is split is followed by its operators', () => {
  expect(changes(DOCUMENT, edited(ANY, F32))).toMatchObject([
    { ops: ['mix', 'blend'], old: { text: 'any' }, new: { text: '[f32]' } },
  ]);
  const mixAlone = MIX_TABLE.replace(', Net/blend(left, right, options)', '');
  const blendAlone = mixAlone.replaceAll('mix', 'blend').replace(ANY, F32);
  expect(changes(DOCUMENT, edited(MIX_TABLE, mixAlone + blendAlone))).toMatchObject([
    { ops: ['blend'], subject: 'id' },
    { ops: ['blend'], subject: 'allowed data types' },
  ]);
});
