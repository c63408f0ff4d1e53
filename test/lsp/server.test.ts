import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { checkSource } from '../../src/host/check-source.js';
import { project } from '../support/cli.js';
import { DOCUMENT, DOCUMENT_FILES, FOLDER_FILES, LINKED_FILES } from '../support/edited-sources.js';
import { editorOf } from '../support/editor.js';
import { withoutCaches } from '../support/every-way.js';
import { CHOOSE, CONFIG, SPEC, STRETCH, WRONG_CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

const NAME = 'spec/choose.yaml';
const WRONG = ['output-rank max(left.rank, right.rank)'];
const MISSPELT = CHOOSE.replace('tensor(left.type', 'tensor(lefft.type');

async function editing(files, names, options) {
  const folder = project(files);
  const editor = await editorOf(folder, options);
  for (const name of names) await editor.open(name);
  await editor.settled();
  return { folder, editor };
}

test.each([
  ['offers', true, /^begin Reading: 0 of \d+(,report \w+: \d+ of \d+)+,end $/],
  ['refuses', true, /^$/],
  ['lacks', false, /^$/],
])('a slow check is one count for a client that %s progress', async (manner, workDoneProgress, expected) => {
  const editor = await editorOf(project(WRONG_SPEC), { capabilities: { window: { workDoneProgress } } });
  const shown = [];
  editor.connection.onRequest('window/workDoneProgress/create', ({ token }) => {
    editor.connection.onProgress({}, token, ({ kind, message = '' }) => shown.push(`${kind} ${message}`));
    if (manner === 'refuses') throw new Error('No progress here.');
  });
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  await editor.open(NAME);
  expect(await editor.marks(NAME)).toEqual(WRONG);
  await editor.settled();
  expect(shown.join()).toMatch(expected);
});

describe('diagnostics', () => {
  test('come with their call and related places, and go when the fault does', async () => {
    const { editor, folder } = await editing(SPEC, [NAME]);
    expect(editor.published).toEqual([{ uri: editor.uriOf(NAME), version: 1, diagnostics: [] }]);
    await editor.splice(NAME, 0, CHOOSE.length, WRONG_CHOOSE);
    expect(await editor.marks(NAME)).toEqual(WRONG);
    const [{ severity, source, message, relatedInformation }] = await editor.diagnostics(NAME);
    expect([severity, source]).toEqual([1, 'optable']);
    expect(message).toMatch(/\ncall: choose\(/);
    expect(editor.documentOf(NAME).getText(relatedInformation[0].location.range)).toMatch(/^let shape/);
    await editor.replace(NAME, 'max(', 'max(mask.rank, ');
    expect(await editor.marks(NAME)).toEqual([]);
    expect(folder.read(NAME)).toBe(CHOOSE);
  });

  test("stay while any of a source's files is open, for the saved text", async () => {
    const { editor } = await editing(WRONG_SPEC, ['spec/stretch.yaml']);
    expect(await editor.marks(NAME)).toEqual(WRONG);
    await editor.open(NAME, MISSPELT);
    expect(await editor.marks(NAME)).toEqual(['unknown-name lefft']);
    await editor.close(NAME);
    expect(await editor.marks(NAME)).toEqual(WRONG);
    await editor.close('spec/stretch.yaml');
    await editor.settled();
    expect([editor.shown.size, editor.session.sources.length]).toEqual([0, 0]);
  });

  test.each([
    ['CRLF', MISSPELT.replaceAll('\n', '\r\n'), 'lefft'],
    ['astral characters', MISSPELT.replace('tensor(lefft', 'if "😀" == "😀" then left else tensor(lefft'), 'lefft'],
    ['a byte order mark', `\uFEFFsumary: x\n${CHOOSE}`, 'sumary'],
  ])('stand in the right place with %s', async (_, text, word) => {
    const { editor } = await editing({ ...SPEC, [NAME]: text }, [NAME]);
    expect(await editor.marks(NAME)).toEqual([expect.stringMatching(` ${word}$`)]);
  });

  test('are never those of an outdated text, whose check is given up', async () => {
    const folder = project(SPEC);
    const editor = await editorOf(folder);
    await editor.open(NAME, WRONG_CHOOSE);
    while (editor.session.sources.length === 0) await setImmediate();
    const [source] = editor.session.sources;
    // As a message does that comes between two operators.
    const document = TextDocument.create(editor.uriOf(NAME), '', 2, CHOOSE);
    const finished = vi.spyOn(source.workspace, 'sweep');
    expect(source.result).toBeUndefined();
    editor.session.open.set(document);
    editor.session.changed();
    await editor.settled();
    expect(editor.published).toEqual([{ uri: editor.uriOf(NAME), version: 2, diagnostics: [] }]);
    expect(finished).toHaveBeenCalledOnce();
  });
});

describe('files', () => {
  test('go by the names that the editor gives them', async () => {
    const folder = project({ 'a é#/optable.yaml': CONFIG, 'elsewhere/c.yaml': CHOOSE });
    symlinkSync(folder.path('elsewhere/c.yaml'), folder.path('a é#/c.yaml'));
    symlinkSync(folder.path('a é#'), folder.path('link'));
    const editor = await editorOf(folder);
    for (const name of ['link/c.yaml', editor.uriOf('a é#/c.yaml').replace('%C3%A9', '%c3%a9')]) {
      await editor.open(name, WRONG_CHOOSE);
      expect(await editor.marks(name)).toEqual(WRONG);
      expect(editor.shown.size).toBe(1);
      await editor.close(name);
    }
    await editor.open('a é#/optable.yaml');
    await editor.open('elsewhere/c.yaml', MISSPELT);
    expect(await editor.marks('elsewhere/c.yaml')).toEqual(['unknown-name lefft']);
  });

  test('count before they are saved, in a folder that is not there either', async () => {
    const { editor } = await editing({}, []);
    await editor.open('new/ops/c.yaml', MISSPELT);
    expect(await editor.marks('new/ops/c.yaml')).toEqual([]);
    await editor.open('new/optable.yaml', CONFIG);
    expect(await editor.marks('new/ops/c.yaml')).toEqual(['unknown-name lefft']);
  });

  test('are followed when they are changed, added or deleted on disk', async () => {
    const { editor, folder } = await editing(SPEC, ['spec/stretch.yaml']);
    folder.write(NAME, WRONG_CHOOSE);
    expect(await editor.marks(NAME)).toEqual(WRONG);
    folder.write('spec/a/copy.yaml', STRETCH);
    expect(await editor.marks('spec/stretch.yaml')).toEqual(['duplicate-name stretch']);
    rmSync(folder.path(NAME));
    rmSync(folder.path('spec/a'), { recursive: true });
    await editor.settled();
    expect(editor.shown.size).toBe(0);
  });

  test('belong to the same sources after each change, whether or not the search for those is cached', async () => {
    const sourcesAfterChanges = async () => {
      const { editor, folder } = await editing({ 'part.bs': '', 'spec/a.yaml': CHOOSE }, ['part.bs', 'spec/a.yaml']);
      const include = '<pre class=include>\npath: part.bs\n</pre>\n';
      const changes = [
        () => folder.write('index.bs', include),
        () => folder.write('spec/optable.yaml', CONFIG),
        () => editor.close('spec/a.yaml'),
        () => folder.write('spec/optable.yaml', `${CONFIG}document: ../index.bs\n`),
        () => editor.open('index.bs', ''),
        () => rmSync(folder.path('spec'), { recursive: true }),
      ];
      const seen = [];
      for (const change of changes) {
        await change();
        await editor.settled();
        seen.push(editor.session.sources.map(({ path }) => relative(folder.path('.'), path)).join(' '));
      }
      return seen;
    };
    const expected = [
      'index.bs',
      'spec/optable.yaml index.bs',
      'index.bs',
      'spec/optable.yaml index.bs',
      'spec/optable.yaml part.bs index.bs',
      'part.bs index.bs',
    ];
    expect(await sourcesAfterChanges()).toEqual(expected);
    expect(await withoutCaches(sourcesAfterChanges)).toEqual(expected);
  });

  test('that are links move to another source with their target', async () => {
    const folder = project({
      'a/optable.yaml': CONFIG,
      'a/c.yaml': CHOOSE,
      'b/optable.yaml': CONFIG,
      'b/c.yaml': CHOOSE,
    });
    symlinkSync(folder.path('a/c.yaml'), folder.path('c.yaml'));
    const editor = await editorOf(folder);
    await editor.open('c.yaml');
    await editor.settled();
    rmSync(folder.path('c.yaml'));
    symlinkSync(folder.path('b/c.yaml'), folder.path('c.yaml'));
    await editor.replace('c.yaml', 'tensor(left.type', 'tensor(lefft.type');
    expect(await editor.marks('c.yaml')).toEqual(['unknown-name lefft']);
  });

  test('that are no part of a source get no error', async () => {
    const files = {
      'optable.yaml': CONFIG,
      '.github/ci.yml': 'on: [',
      'notes.txt': '',
      'css.bs': '<pre class=idl>x</pre>',
    };
    const { editor } = await editing(files, ['.github/ci.yml', 'notes.txt', 'css.bs']);
    await editor.open('untitled:1.yaml', 'op: [');
    expect(await editor.diagnostics('css.bs')).toMatchObject([{ severity: 3, message: /^Nothing was checked/ }]);
    expect([editor.shown.size, editor.messages]).toEqual([1, []]);
  });

  test('that keep a source from being read are named where the user looks', async () => {
    const { editor } = await editing({ ...SPEC, 'spec/optable.yaml': `${CONFIG}document: gone.bs\n` }, [NAME]);
    const [{ severity, message }] = await editor.diagnostics(NAME);
    expect([severity, message]).toEqual([1, expect.stringMatching(/^Nothing was checked.*gone\.bs/)]);
  });

  test('that are too large are refused, as they are once saved', async () => {
    const { editor } = await editing(SPEC, []);
    await editor.open(NAME, `${CHOOSE}#${'é'.repeat(2 ** 19)}`);
    expect((await editor.diagnostics(NAME))[0].message).toContain('larger than the limit of 1 MiB');
  });

  test('that a document includes are checked with it, open or not', async () => {
    const part = 'parts/shared.bs';
    const { editor } = await editing(DOCUMENT_FILES, [part]);
    await editor.replace(part, 'Return |longer|', 'Return |longre|');
    expect(await editor.marks(part)).toEqual(['unknown-name |longre|']);
    await editor.open('index.bs', DOCUMENT.replace('[=exception/throw=] a', 'ponder a'));
    expect(await editor.marks('index.bs')).toContain('unread-step [REFUSE]');
    expect(editor.session.sources).toHaveLength(1);
  });

  test('that a folder links have their own tables checked too, and show once what both checks find', async () => {
    const { editor } = await editing(LINKED_FILES, ['index.bs']);
    await editor.replace('index.bs', '<td>2 to N', '<td>3 to N');
    await editor.replace('index.bs', '"keep" operation', '"lift" operation');
    await editor.settled();
    expect(
      editor.shown
        .get(editor.uriOf('index.bs'))
        .map(({ code }) => code)
        .sort(),
    ).toEqual(['output-rank', 'signature']);
  });

  test('that a folder links are checked with it', async () => {
    const { editor } = await editing(LINKED_FILES, ['index.bs']);
    await editor.replace('index.bs', 'greater than or equal to', 'greater than');
    await editor.settled();
    expect([...editor.shown.values()].flat().map(({ code }) => code)).toContain('steps-differ');
  });

  test.each([
    ['a bracket left open', (config) => `${config}title: [\n`],
    ['an unknown format', (config) => config.replace('format: 1', 'format: 7')],
    ['a misspelt `document`', (config) => config.replace('document:', 'documnet:')],
    ['an unknown key', (config) => `${config}colour: red\n`],
  ])('that a folder links get a message when its optable.yaml has %s', async (_, broken) => {
    const config = 'spec/optable.yaml';
    const { editor, folder } = await editing({ ...LINKED_FILES, [config]: broken(LINKED_FILES[config]) }, ['index.bs']);
    await editor.splice('index.bs', 0, 0, '\n');
    expect(await editor.diagnostics(config)).toContainEqual(expect.objectContaining({ severity: 1 }));
    expect(editor.messages).toEqual([expect.stringContaining(`${folder.path(config)} has an error.`)]);
    folder.write(config, LINKED_FILES[config]);
    expect(await editor.diagnostics(config)).toEqual([]);
    await editor.open(config, broken(LINKED_FILES[config]));
    await editor.settled();
    expect(editor.messages).toHaveLength(1);
  });

  test('that belong to no source are answered while a check runs', async () => {
    const { editor } = await editing({ ...SPEC, 'spec/a.ts': 'let a;' }, [NAME, 'spec/a.ts']);
    let resolve: (settings: object) => void;
    // The check can't end until its settings come.
    editor.session.configure(
      new Promise((given) => {
        resolve = given;
      }),
    );
    expect(await editor.ask('definition', 'spec/a.ts', 'a;')).toBeNull();
    expect(await editor.ask('hover', 'spec/a.ts', 'a;')).toBeNull();
    expect(await editor.codeActions('spec/a.ts', {})).toEqual([]);
    expect(await editor.codeActions(NAME, {}, ['source.fixAll'])).toEqual([]);
    resolve({});
    expect(await editor.ask('definition', NAME, 'tensor(‸left')).toMatchObject({ uri: editor.uriOf(NAME) });
  });

  test('that a folder of another name links join it while one of its files is open', async () => {
    const files = Object.fromEntries(
      Object.entries(LINKED_FILES).map(([name, text]) => [name.replace('spec/', 'defs/'), text]),
    );
    const { editor, folder } = await editing(files, ['index.bs', 'defs/ops/keep.yaml']);
    await editor.splice('index.bs', 0, 0, '\n');
    await editor.settled();
    expect(editor.published.at(-1)).toEqual({ uri: editor.uriOf('index.bs'), version: 2, diagnostics: [] });
    expect(editor.session.sources.map(({ path }) => path)).toEqual(['defs/optable.yaml', 'index.bs'].map(folder.path));
  });

  test('and operators leave nothing behind when they are renamed', async () => {
    const { editor } = await editing(FOLDER_FILES, ['spec/optable.yaml']);
    const sizes = [];
    for (const name of ['a', 'b', 'c']) {
      await editor.open(`spec/${name}.yaml`, FOLDER_FILES['spec/ops/keep.yaml'].replaceAll('keep', name));
      await editor.settled();
      sizes.push(
        [...editor.session.sources[0].workspace.memo.kinds.values()].flatMap((entries) => [...entries]).length,
      );
      await editor.close(`spec/${name}.yaml`);
    }
    expect(new Set(sizes).size).toBe(1);
  });
});

describe('quick fixes', () => {
  const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };

  test('are offered at their diagnostic, for one version of the text', async () => {
    const text = MISSPELT.replace('lefft', 'Left').replaceAll('\n', '\r\n');
    const { editor } = await editing({ ...SPEC, [NAME]: text }, [NAME], { capabilities });
    const [diagnostic] = await editor.diagnostics(NAME);
    const top = { line: 0, character: 0 };
    expect(await editor.codeActions(NAME, { start: top, end: top })).toEqual([]);
    const [action] = await editor.codeActions(NAME, { start: diagnostic.range.end, end: diagnostic.range.end });
    expect(action).toMatchObject({
      title: 'Write `left`',
      kind: 'quickfix',
      isPreferred: true,
      diagnostics: [diagnostic],
    });
    const [{ textDocument, edits }] = action.edit.documentChanges;
    expect(textDocument.version).toBe(1);
    expect(TextDocument.applyEdits(editor.documentOf(NAME), edits)).toBe(CHOOSE.replaceAll('\n', '\r\n'));
  });

  test('are commands for a client that takes no literals, and none if it applies no edits either', async () => {
    const files = { ...SPEC, [NAME]: MISSPELT };
    const { editor } = await editing(files, [NAME], {
      capabilities: { textDocument: {}, workspace: { applyEdit: true } },
    });
    const [{ range }] = await editor.diagnostics(NAME);
    const [action] = await editor.codeActions(NAME, range);
    expect(action).toEqual({ title: 'Write `left`', command: expect.any(String), arguments: [expect.anything()] });
    expect(editor.offered).toMatchObject({
      codeActionProvider: true,
      executeCommandProvider: { commands: [action.command] },
    });
    const applied = [];
    editor.connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: applied.push(edit) > 0 }));
    await editor.connection.sendRequest('workspace/executeCommand', action);
    expect(TextDocument.applyEdits(editor.documentOf(NAME), applied[0].changes[editor.uriOf(NAME)])).toBe(CHOOSE);

    const bare = (await editing(files, [NAME], { capabilities: { textDocument: {} } })).editor;
    expect(await bare.codeActions(NAME, range)).toEqual([]);
  });

  test.each([
    ['a cell', WRONG_SPEC],
    ['a similar name', { ...SPEC, [NAME]: MISSPELT }],
  ])('that the editor must choose, as %s, are not preferred', async (_, files) => {
    const { editor } = await editing(files, [NAME]);
    const [{ range }] = await editor.diagnostics(NAME);
    expect(await editor.codeActions(NAME, range)).toMatchObject([{ isPreferred: false }]);
  });

  test('are refused if the text changes while they are asked for', async () => {
    const { editor } = await editing({ ...SPEC, [NAME]: MISSPELT }, [NAME]);
    const [{ range }] = await editor.diagnostics(NAME);
    void editor.splice(NAME, 0, 0, '\n');
    const asked = editor.codeActions(NAME, range);
    void editor.splice(NAME, 0, 0, '\n');
    await expect(asked).rejects.toMatchObject({ code: -32801 });
  });
});

test.each([
  [undefined, 'plaintext'],
  [['plaintext', 'markdown'], 'plaintext'],
  [['markdown'], 'markdown'],
])('a client that lists the formats %j gets a hover in %s', async (contentFormat, kind) => {
  const { editor } = await editing(SPEC, [NAME], { capabilities: { textDocument: { hover: { contentFormat } } } });
  expect((await editor.ask('hover', NAME, 'tensor(‸left')).contents.kind).toBe(kind);
});

describe('settings', () => {
  async function withBaseline(name) {
    const folder = project(WRONG_SPEC);
    await checkSource(folder.path('spec'), { baseline: folder.path(name), updateBaseline: true });
    return folder;
  }

  test('a baseline.json above the source is honoured, unless that is turned off', async () => {
    const editor = await editorOf(await withBaseline('baseline.json'));
    await editor.open(NAME);
    expect(await editor.marks(NAME)).toEqual([]);
    await editor.configure({ baseline: false });
    expect(await editor.marks(NAME)).toEqual(WRONG);
  });

  test.each(['settings', 'flags'])('one that the %s name has its stale entries marked', async (kind) => {
    const folder = await withBaseline('ci/known.json');
    const baseline = kind === 'flags' ? folder.path('ci/known.json') : 'ci/known.json';
    const editor = await editorOf(folder, { [kind]: { baseline } });
    await editor.open(NAME);
    await editor.configure({ baseline: '', maxRank: null });
    expect(await editor.marks(NAME)).toEqual([]);
    await editor.splice(NAME, 0, WRONG_CHOOSE.length, CHOOSE);
    expect(await editor.diagnostics('ci/known.json')).toMatchObject([{ code: 'stale-baseline' }]);
  });

  test('a broken baseline gives one message, and hides nothing', async () => {
    const { editor, folder } = await editing({ ...WRONG_SPEC, 'b.json': '{' }, [NAME], {
      settings: { baseline: 'b.json' },
    });
    await editor.splice(NAME, 0, 0, '\n');
    expect(await editor.marks(NAME)).toEqual(WRONG);
    expect(editor.messages).toEqual([expect.stringContaining('b.json: is not a baseline')]);
    rmSync(folder.path('b.json'));
    mkdirSync(folder.path('b.json'));
    expect(await editor.marks(NAME)).toEqual(WRONG);
    expect(editor.messages[1]).toContain('it is a folder');
  });

  test('each bad one is named, and the others hold', async () => {
    const files = { ...SPEC, [NAME]: CHOOSE.replace('steps: |\n', 'steps: |\n  require mask.rank >= 0\n') };
    const settings = { hints: true, maxRank: '7', baselin: 'x', trace: { server: 'off' } };
    const { editor } = await editing(files, [NAME], { settings });
    expect(editor.messages).toEqual([
      expect.stringContaining('`maxRank` must be'),
      expect.stringContaining('mean `baseline`'),
    ]);
    expect(await editor.diagnostics(NAME)).toContainEqual(
      expect.objectContaining({ code: 'idle-requirement', severity: 3 }),
    );
  });

  test('are asked for where a change does not bring them', async () => {
    const folder = await withBaseline('known.json');
    const editor = await editorOf(folder, {
      capabilities: { workspace: { configuration: true } },
      asked: { baseline: 'known.json' },
    });
    await editor.open(NAME);
    expect(await editor.marks(NAME)).toEqual([]);
    editor.connection.onRequest('workspace/configuration', () => [null]);
    await editor.configure(undefined);
    expect(await editor.marks(NAME)).toEqual(WRONG);
  });
});
