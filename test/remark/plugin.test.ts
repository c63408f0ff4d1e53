import rehypeStringify from 'rehype-stringify';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import remarkOptable from '../../src/remark/index.js';
import { project } from '../support/cli.js';
import { tensorIr, under } from '../support/tensor-ir.js';

const ask = (names) => `# Page\n\n\`\`\`optable\n${names}\n\`\`\`\n`;
const WRONG_EXAMPLE = ['subview', 'gives: f32[4,4]', 'gives: f32[4]'];

function site(edits = [], more = () => ({})) {
  const folder = project(under('spec', tensorIr(...edits)));
  const base = unified()
    .use(remarkParse)
    .use(remarkOptable, { spec: folder.path('spec'), ...more(folder) });
  return { folder, html: base().use(remarkRehype).use(rehypeStringify), markdown: base().use(remarkStringify) };
}

test('a block becomes its tables, with no raw HTML allowed', async () => {
  const file = await site().html.process(`${ask('view\nconstraints-subview, view')}\n\`\`\`js\nview\n\`\`\``);
  expect([...String(file).matchAll(/<div class="optable"><table id="(.*?)"/g)].map(([, id]) => id)).toEqual([
    'constraints-view',
    'constraints-subview',
  ]);
  expect(String(file)).toContain('<th scope="row"><code>source</code></th>');
  expect(String(file)).toContain('<code class="language-js">view');
  expect(file.messages).toEqual([]);
});

test('written back to Markdown, a table is HTML', async () => {
  expect(String(await site().markdown.process(ask('view')))).toMatch(
    /^# Page\n\n<table id="constraints-view".*<\/table>\n$/s,
  );
});

test('a warning is a message on the pages that show its operator', async () => {
  const { html } = site([['view', 'of `source`', 'of `input`']]);
  expect((await html.process(ask('view'))).messages).toMatchObject([
    {
      source: 'optable',
      ruleId: 'doc-unknown-name',
      fatal: false,
      line: 3,
      reason: expect.stringMatching(/view\.yaml:5:\d+ /),
    },
  ]);
  expect((await html.process(ask('subview'))).messages).toEqual([]);
});

test('an error in any definition is thrown, but not for a page that asks for nothing', async () => {
  const { html } = site([WRONG_EXAMPLE]);
  await expect(html.process(ask('view'))).rejects.toMatchObject({ fatal: true, ruleId: 'example', line: 3 });
  expect(String(await html.process('Text'))).toBe('<p>Text</p>');
});

test('an edit is seen by the next page', async () => {
  const { folder, html } = site([WRONG_EXAMPLE]);
  await expect(html.process(ask('view'))).rejects.toThrow('subview.yaml');
  folder.write('spec/ops/subview.yaml', tensorIr()['ops/subview.yaml']);
  expect(String(await html.process(ask('view')))).toContain('<table');
});

test.each([
  ['veiw', 'Did you mean `view`?'],
  ['', 'names no operator'],
])('asking for %j fails at the block', async (names, reason) => {
  await expect(site().html.process(ask(names))).rejects.toMatchObject({
    fatal: true,
    line: 3,
    reason: expect.stringContaining(reason),
  });
});

test('a missing folder is a fatal message', async () => {
  const { html } = site([], ({ path }) => ({ spec: path('nowhere') }));
  await expect(html.process(ask('view'))).rejects.toMatchObject({ fatal: true, ruleId: 'file' });
});

test('templates, spelling and a baseline apply', async () => {
  const { folder, html } = site([WRONG_EXAMPLE, ['view', 'is copied', 'is coppied']], ({ path }) => ({
    templates: path('own'),
    baseline: path('known.json'),
    spelling: true,
  }));
  folder.run('check', '--baseline', 'known.json', '--update-baseline');
  folder.write('own/html/table.hbs', '<p>{{id}}</p>');
  const file = await html.process(ask('view'));
  expect(String(file)).toContain('<p>constraints-view</p>');
  expect(file.messages.map(({ ruleId }) => ruleId)).toEqual(['doc-spelling']);
  folder.write('own/html/table.hbs', '{{idd}}');
  await expect(html.process(ask('view'))).rejects.toMatchObject({ fatal: true, ruleId: 'template' });
});

test('options that are no object say what to pass', () => {
  expect(() => unified().use(remarkOptable, 'full').freeze()).toThrow(/must be an object with any of the keys spec,/);
});

test('words after the language choose the parts, and no id occurs twice on a page', async () => {
  const page = '```optable constraints attributes\nsubview\nsubtensor\n```\n\n```optable constraints subview\n```\n';
  const html = String(await site().html.process(page));
  const ids = [...html.matchAll(/ id="(.*?)"/g)].map(([, id]) => id);
  expect(ids.filter((id) => !id.includes('-c-'))).toEqual(
    ['subview', 'subtensor'].flatMap((op) => [`constraints-${op}-constraints`, `constraints-${op}-attributes`]),
  );
  expect([ids.length, new Set(ids).size, html.match(/\(C5\)/g).length]).toEqual([14, 14, 3]);
});

test('a misspelt part is an error that names the right one', async () => {
  await expect(site().html.process('```optable atributes\nview\n```')).rejects.toThrow('`attributes`');
});
