// Types at random into a server, and holds what it shows against a check of the same texts, saved in another folder.
import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect } from 'vitest';
import { checkSource } from '../../src/host/check-source.js';
import { FileError } from '../../src/host/files.js';
import { explainAt } from '../../src/lsp/hover.js';
import { checkedToJson } from '../../src/workspace/report-json.js';
import { project } from './cli.js';
import { editorOf, MODERN } from './editor.js';
import { randomFrom } from './random.js';

/** Each kind of line is as likely as another, however few there are of it. */
const LINES = [
  /^ *1\. (?:If|Let|Set) .*/gm,
  /^ *1\. .*(?:\d.*\d|than|shape|rank).*/gm,
  /^ *1\. .*operator.*/gm,
  /(?<=To <dfn[^#]{0,900}\n) *1\. .*/g,
  /^.*(?:To|The) <dfn.*/gm,
  /^An? .*<dfn.*/gm,
  /^(?:dictionary|enum|partial|interface| +\S+ \w+\(.*,).*/gm,
  /(?<=^dictionary .*\n(?: .*\n){0,5}) .*;/gm,
  /^.*<t[dh]>.*/gm,
  /^.*<table.*/gm,
  /(?<=^(?:.*\n){0,40}).+/g,
  /^ *[\w-]+:.*/gm,
  /^ *(?:let|require|return) .*/gm,
  /^.+/gm,
];

const HALF_TYPED = [
  ...[
    '|',
    '|sha',
    '[=',
    '[=list/',
    '{{',
    '{{ML',
    '<',
    '<dfn',
    '<dfn>',
    '</details>',
    '<td>',
    '<!--',
    '<pre>',
    '`',
    '"',
  ],
  ...[
    '[',
    '(',
    '{',
    ':',
    '- ',
    '#',
    '&',
    '*',
    '\t',
    '\n',
    '\n\n',
    '\r\n',
    '\n    1. ',
    '1. If ',
    'not ',
    '😀',
    'é',
    ';',
  ],
];

/** Changes that leave a line readable, and so reach the proofs. */
const SWAPS = [
  [/(?<!^ *)\b\d+\b/, (digits) => String((Number(digits) + 1) % 6)],
  [/greater|less|<(?= )/, (word) => ({ greater: 'less', less: 'greater', '<': '<=' })[word]],
  [/ or equal to| not/, () => ''],
  [/\bN\b/, () => '3'],
  [/\bany\b|same as/, () => 'int32'],
  [/unsigned long|\buint\b/, (type) => (type === 'uint' ? 'int' : 'long')],
];

/** An edit as `[start, end, text]`. */
function randomEdit(text, { integer, oneOf }) {
  let lines = [];
  for (let tries = 0; lines.length === 0 && tries < 20; tries++) lines = [...text.matchAll(oneOf(LINES))];
  const { 0: line, index: start } = oneOf(lines) ?? { 0: '', index: 0 };
  const end = start + line.length;
  const edges = [...line.matchAll(/[^\r]/gu)].map(({ index }) => start + index);
  const at = oneOf(edges) ?? start;
  const words = [...line.matchAll(/\w+/g)];
  const { 0: word, index } = oneOf(words) ?? { 0: '', index: 0 };
  const overWord = (other) => [start + index, start + index + word.length, other];
  const swap = () => {
    const [pattern, change] = oneOf(SWAPS.filter(([each]) => each.test(line))) ?? [/$/, () => ' '];
    return [start, end, line.replace(pattern, change)];
  };
  return oneOf([
    swap,
    swap,
    swap,
    () => [at, at, String.fromCharCode(integer(32, 126))],
    () => [at, edges.find((edge) => edge > at) ?? end, ''],
    () => [at, at, oneOf(HALF_TYPED)],
    () => [at, end, ''],
    () => overWord(''),
    () => overWord(word.slice(0, -1)),
    () => overWord(oneOf(text.slice(Math.max(0, start - 400), end + 400).match(/\w+/g) ?? [''])),
    () => [start, end + 1, ''],
    () => [start, start, `${line}\n`],
    () => [start, end, oneOf(lines)?.[0] ?? ''],
    () => [start, start, '    '],
  ])();
}

const SEVERITIES = { error: 1, warning: 2, hint: 3 };
const positionOf = (line, column) => ({ line: line - 1, character: column - 1 });
const rangeOf = (at) => ({ start: positionOf(at.line, at.column), end: positionOf(at.endLine, at.endColumn) });
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 2 ** 30, character: 0 } };

/** From the JSON report, and so by another way than the server's. */
function expectedOf(checked, uriOf, files = {}) {
  const earlier = JSON.stringify(Object.values(files));
  for (const [index, finding] of checkedToJson(checked).findings.entries()) {
    const { file, rule, severity, message, ops, related = [], fix, suggestion } = finding;
    const { callText } = checked.findings[index];
    files[uriOf(file)] ??= { diagnostics: [], fixes: [] };
    const { diagnostics, fixes } = files[uriOf(file)];
    const details = [callText && `call: ${callText}`, ops.length > 1 && `ops: ${ops.join(', ')}`].filter(Boolean);
    const places = related.map((at) => [uriOf(at.file), positionOf(at.line, at.column), at.message]);
    const diagnostic = [rule, SEVERITIES[severity], rangeOf(finding), [message, ...details].join('\n'), places];
    if (earlier.includes(JSON.stringify(diagnostic))) continue;
    diagnostics.push(diagnostic);
    for (const each of [fix, suggestion].filter(Boolean)) {
      fixes.push([each.title, each === fix, each.edits.map((edit) => [uriOf(edit.file), rangeOf(edit), edit.text])]);
    }
  }
  return files;
}

async function shownBy(editor) {
  const files = {};
  for (const [uri, diagnostics] of editor.shown) {
    files[uri] = {
      diagnostics: diagnostics.map(({ code, severity, range, message, relatedInformation = [] }) => {
        const places = relatedInformation.map((at) => [at.location.uri, at.location.range.start, at.message]);
        return [code, severity, range, message, places];
      }),
      fixes: (await editor.codeActions(uri, WHOLE)).map(({ title, isPreferred, edit }) => {
        const edits = Object.entries(edit.changes).flatMap(([to, own]) => own.map((e) => [to, e.range, e.newText]));
        return [title, isPreferred, edits];
      }),
    };
  }
  return files;
}

/** Or done, if there was little to do. The next edit then mostly ends that check halfway. */
async function checkBegun({ session, settled }) {
  let isDone = false;
  settled().then(() => {
    isDone = true;
  });
  while (!isDone && session.sources.every(({ result }) => result)) await setImmediate();
}

/** A hover at the last edit says what it does of a fresh reading. */
async function expectHover(editor, { name, offset }, spec, path, story) {
  const document = editor.documentOf(name);
  const position = document.positionAt(offset);
  const hover = await editor.connection.sendRequest('textDocument/hover', {
    textDocument: { uri: document.uri },
    position,
  });
  const { notes = [] } = explainAt(spec, path, document.offsetAt(position)) ?? {};
  const expected = notes.flatMap(({ text, code }) => [text, code].filter(Boolean)).join('\n\n');
  expect(hover?.contents.value ?? '', story).toBe(expected);
}

/**
 * Makes `count` rounds of up to `together` edits to the files in `names`, where a name that is there twice is edited
 * twice as often. Gives the rules that were met, and how many different reports.
 */
export async function tryRandomEdits({ files, source, names = Object.keys(files), seed, count, together = 1 }) {
  const random = randomFrom(seed);
  const [folder, saved] = [project(files), project(files)];
  const editor = await editorOf(folder, {
    capabilities: { textDocument: { ...MODERN.textDocument, hover: { contentFormat: [] } } },
  });
  for (const name of new Set(names)) await editor.open(name);
  await editor.settled();
  const undo = [];
  const log = [];
  let last = { name: names[0], offset: 0 };
  const apply = async (name, [start, end, text]) => {
    const before = editor.textOf(name);
    log.push(`${name} at ${start}: ${JSON.stringify(before.slice(start, end))} to ${JSON.stringify(text)}`);
    await editor.splice(name, start, end, text);
    saved.write(name, editor.textOf(name));
    last = { name, offset: start };
    if (random.chance(0.3)) await checkBegun(editor);
    return [name, [start, start + text.length, before.slice(start, end)]];
  };
  const rules = new Set();
  const reports = new Set();
  let isBroken = false;
  for (let round = 0; round < count; round++) {
    // Faults would otherwise pile up until nothing is read.
    const undos = isBroken ? Number(random.chance(0.8)) * undo.length : random.integer(0, undo.length);
    for (let done = 0; done < undos; done++) await apply(...undo.pop());
    const edits = undos === 0 || random.chance(0.8) ? random.integer(1, together) : 0;
    for (let done = 0; done < edits; done++) {
      const name = random.oneOf(names);
      undo.push(await apply(name, randomEdit(editor.textOf(name), random)));
    }
    await editor.settled();
    const story = `seed ${seed}, round ${round}, after\n${log.slice(-8).join('\n')}\n`;
    const checked = await checkSource(saved.path(source)).catch((error) => error);
    expect(editor.messages, story).toEqual([]);
    isBroken = checked instanceof Error || checked.findings.some(({ loadFailure }) => loadFailure);
    if (checked instanceof Error) {
      expect(checked, story).toBeInstanceOf(FileError);
      const message = `Nothing was checked. ${checked.message.replaceAll(saved.root, folder.root)}`;
      expect([...editor.shown.values()].flat(), story).toContainEqual(expect.objectContaining({ message }));
      continue;
    }
    const uriOf = (path) => editor.uriOf(relative(saved.root, path));
    const expected = expectedOf(checked, uriOf);
    // A linked document is checked by itself too.
    if (checked.spec.document && names.includes('index.bs')) {
      const alone = await checkSource(saved.path('index.bs'));
      expectedOf(alone, uriOf, expected);
    }
    const report = JSON.stringify(expected).replaceAll(saved.root, folder.root);
    // A folder that doesn't load links no document, which is then checked alone.
    const isUnlinked = source !== 'index.bs' && names.includes('index.bs') && !checked.spec.document;
    // So is a file whose include is broken, and it has no operators.
    const isLeftOut = (uri, { diagnostics: [[rule]] }) =>
      uri.endsWith('.bs') && (isUnlinked || (!rule && !expected[uri]));
    const shown = Object.entries(await shownBy(editor)).filter((entry) => !isLeftOut(...entry));
    expect(Object.fromEntries(shown), story).toEqual(JSON.parse(report));
    if (!isUnlinked) await expectHover(editor, last, checked.spec, saved.path(last.name), story);
    reports.add(report);
    for (const { rule } of checked.findings) rules.add(rule);
  }
  return { rules, reports: reports.size };
}
