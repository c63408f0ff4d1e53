import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { DOCUMENT, DOCUMENT_FILES, FOLDER_FILES, LINKED_FILES } from '../support/edited-sources.js';
import { editorOf } from '../support/editor.js';
import { option, proseDocument, THROW } from '../support/prose.js';

async function opened(files, options) {
  const editor = await editorOf(project(files), options);
  for (const name of Object.keys(files)) await editor.open(name);
  return {
    ...editor,
    hover: async (name, text) => (await editor.ask('hover', name, text))?.contents.value,
    /** As its file, and its line with the target in brackets. */
    async definition(name, text) {
      const found = await editor.ask('definition', name, text);
      if (!found) return undefined;
      const file = Object.keys(files).find((each) => editor.uriOf(each) === found.uri);
      const { start, end } = found.range;
      const line = editor.textOf(file).split('\n')[start.line];
      const marked = `${line.slice(0, start.character)}«${line.slice(start.character, end.character)}»`;
      return `${file}: ${marked.trim()}`;
    },
  };
}

const code = (text) => `\`\`\`text\n${text}\n\`\`\``;

test('in prose, a name leads to what declares it, also across an include and from a linked document', async () => {
  const { definition } = await opened(LINKED_FILES);
  expect(await definition('index.bs', 'and |si‸zes|')).toBe('index.bs: 1. Let «|sizes|»');
  expect(await definition('index.bs', 'equal to |in‸put|')).toMatch(/lift\(«\|input\|»$/);
  expect(await definition('index.bs', '{{raiseOptions/‸axis}}')).toMatch(/raiseOptions .* «axis»$/);
  expect(await definition('index.bs', '[=adding‸ a')).toMatch(/^parts\/shared.bs: To «<dfn.*dimension<\/dfn>»$/);
  expect(await definition('index.bs', "'s [=MLOperand/‸rank=], then")).toMatch(/'s «<dfn for=MLOperand>rank<\/dfn>»$/);
  expect(await definition('parts/shared.bs', 'to |‸longer|')).toBe('parts/shared.bs: 1. Let «|longer|»');
  expect(await definition('parts/shared.bs', 'of |‸shape|')).toMatch(/^parts\/shared.bs: To .*«\|shape\|»$/);
  expect(await definition('index.bs', 'Some ‸text')).toBeUndefined();
});

test('a call of an operator leads to its definition', async () => {
  const table = 'inputs: {x: {types: any, ranks: N}}\noutputs: {y: {types: any, ranks: N}}\nsteps: return x\n';
  const { hover, definition } = await opened({
    'spec/optable.yaml': 'format: 1\ndataTypes: [int32]\n',
    'spec/f.yaml': `op: f\n${table}decomposition: return op.g(x)\n`,
    'spec/g.yaml': `op: g\n${table}`,
  });
  expect(await definition('spec/f.yaml', 'op.‸g')).toBe('spec/g.yaml: op: «g»');
  expect(await hover('spec/f.yaml', 'op.‸g')).toBe(`An operator, which here gives a tensor.\n\n${code('op.g(x)')}`);
  expect(await hover('spec/f.yaml', 'ret‸urn op')).toContain('return op.g(x=x)');
});

test("a hover in prose gives a variable's kind and how its step was read", async () => {
  const { hover } = await opened(DOCUMENT_FILES);
  expect(await hover('index.bs', 'Let |‸sizes| be |input|')).toBe(
    `The variable sizes is a list of numbers.\n\nRead as:\n\n${code('sizes = input.shape')}`,
  );
  expect(await hover('index.bs', 'then [REF‸USE]')).toBe(`Read as:\n\n${code('require axis < input.rank')}`);
  expect(await hover('index.bs', '[=adding')).toContain('sizes = “add a dimension”(input.shape)');
  expect(await hover('index.bs', "‸Set |operator|'s")).toMatch(/^A graph step/);
  expect(await hover('parts/shared.bs', '[=list/‸Append')).toBe(
    `Read as, for lift():\n\n${code('longer = concat(longer, [1])')}`,
  );
  expect(await hover('index.bs', 'Some ‸text')).toBeUndefined();
});

test('it says where a step is not read, is not run or has a fault', async () => {
  const steps = `1. If |input| is feeling blue, then:
    1. Let |one| be 1.
1. Let |two| be |nobody|.
1. Switch on ${option('side')}:
    : "left"
    :: ${THROW}.
    : Otherwise
    :: Do nothing.
1. Return |input|.`;
  const { hover } = await opened({ 'index.bs': proseDocument(steps) });
  expect(await hover('index.bs', 'feeling')).toMatch(/^This step was not read/);
  expect(await hover('index.bs', 'Let |one|')).toMatch(/^This step is not run/);
  expect(await hover('index.bs', '|‸nobody|')).toMatch(
    /^No step that was read declares nobody.\n\nThis step has a fault/,
  );
  expect(await hover('index.bs', 'Switch')).toContain('require side != "left"');
});

test('a hover is for the latest text', async () => {
  const editor = await opened(DOCUMENT_FILES);
  await editor.settled();
  await editor.splice('index.bs', DOCUMENT.indexOf('Some'), DOCUMENT.indexOf('Some'), 'More.\n\n');
  await editor.replace('index.bs', "be |input|'s [=MLOperand/shape=]", 'be 3');
  expect(await editor.hover('index.bs', '|‸sizes| be 3')).toMatch(/^The variable sizes is a number/);
});

test('in definitions, a name leads to what declares it', async () => {
  const files = { ...FOLDER_FILES };
  files['spec/ops/lift.yaml'] = files['spec/ops/lift.yaml'].replace(
    '  return',
    '  let sizes = [axis + 0 * size for size in sizes]\n  let sizes = [axis + 1 for axis in sizes]\n  return',
  );
  const { definition, hover } = await opened(files);
  const [lift, config] = ['spec/ops/lift.yaml', 'spec/optable.yaml'];
  expect(await definition(lift, 'require ‸axis')).toBe(`${lift}: «axis»`);
  expect(await definition(lift, '[‸axis + 1')).toBe(`${lift}: let sizes = [axis + 1 for «axis»`);
  expect(await definition(lift, '= lon‸ger(')).toBe(`${config}: «longer»`);
  expect(await definition(config, 'concat(‸shape')).toBe(`${config}: parameters: [«shape»`);
  expect(await definition(config, ', ‸ones)')).toBe(`${config}: let «ones»`);
  expect(await hover(config, 'concat(shape‸')).toBe('The parameter shape is a list of numbers.');
  expect(await hover(lift, 'tensor(‸input')).toBe('The argument input is a tensor.');
  expect(await hover(lift, '= ‸longer(')).toBe(
    `A shared function, which here gives a list of numbers.\n\n${code('longer(shape)')}`,
  );
});

test('a variable that is set again leads to the step that last set it', async () => {
  const name = 'spec/ops/lift.yaml';
  const editor = await opened(FOLDER_FILES);
  await editor.replace(name, '  return', '  let sizes = reverse(sizes)\n  return');
  const lineOf = async (text) =>
    editor.textOf(name).split('\n')[(await editor.ask('definition', name, text)).range.start.line];
  expect(await lineOf('reverse(‸sizes')).toContain('longer');
  expect(await lineOf('type, ‸sizes')).toContain('reverse');
});

test("users' text stays text in a hover, and a client without Markdown gets none", async () => {
  const steps = '1. Let |_x_| be "[a](b) <img>".\n1. Return |input|.';
  const files = { 'index.bs': proseDocument(steps) };
  const rich = await opened(files);
  expect(await rich.hover('index.bs', '|‸_x_|')).toMatch(
    /^The variable \\_x\\_ is .*\n\nRead as:\n\n```text\n.*\n```$/,
  );
  const plain = await opened(files, { capabilities: { textDocument: { hover: { contentFormat: ['plaintext'] } } } });
  expect(await plain.hover('index.bs', '|‸_x_|')).toMatch(/^The variable _x_ is .*\n\nRead as:\n\n_x_ = /);
  const yaml = await opened(FOLDER_FILES);
  await yaml.replace('spec/ops/keep.yaml', 'input.rank\n', 'input.rank or "```" == "```"\n');
  expect(await yaml.hover('spec/ops/keep.yaml', 'require')).toMatch(/\n````text\n.*"```".*\n````$/);
});
