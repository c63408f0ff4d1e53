import { describe, expect, test, vi } from 'vitest';
import { sandbox } from '../../src/host/check-source.js';
import { Workspace } from '../../src/workspace/workspace.js';
import { project } from '../support/cli.js';
import { block, checkCode, emulating, OPERATORS } from '../support/code-document.js';

const RIGHT = 'return builder.join(x, builder.constant(x.type, options.factor));';
const messages = async (text) => (await checkCode(text)).findings.map(({ message }) => message);

describe('a right emulation is tested and has no finding', () => {
  test.each([
    ['plain', emulating(RIGHT)],
    [
      'a scope after the name',
      emulating('return builder.matrix(x);', 'A scale when the input is 2-D can be emulated:'),
    ],
    ['defaults', emulating('if (options.factor === undefined || !options.layout) throw 1;\nreturn x;')],
    [
      'destructuring',
      emulating(
        'const { type: kind } = x, { factor, bias = x } = options;\nreturn builder.join(bias ? x : bias, builder.constant(kind, factor));',
      ),
    ],
    ['a loop', emulating('for (const size of x.dimensions) x = builder.join(x, x);\nreturn x;')],
    [
      'forwarded options',
      emulating('builder.join(x, x, options);\nreturn builder.join(x, x, { ...options, extra: undefined });'),
    ],
    ['a string for a number', emulating("return builder.join(x, builder.constant(x.type, '2'), null);")],
    ['a log', emulating('console.log(Date.now(), Math.random());\nreturn x;')],
    ['character references', emulating('const same = (v) =&gt; v;\nreturn 1 &lt;= 2 &amp;&amp; <var>same</var>(x);')],
    ['other names', OPERATORS + block('function scale(g, input) { return g.join(input, input); }', 'So:')],
    ['an arrow function', OPERATORS + block('const scale = (b, x, { bias } = {}) => b.join(x, bias ?? x);')],
    ['a fence', `${OPERATORS}\n\`\`\`js\nfunction scale(builder, x) { return 1 < 2 && x; }\n\`\`\`\n`],
    [
      'a helper in another block',
      emulating('return twice(builder, x);') + block('function twice(b, v) { return b.join(v, v); }', 'So:'),
    ],
    ['CRLF', emulating(RIGHT).replaceAll('\n', '\r\n')],
  ])('%s', async (_, text) => {
    expect(await checkCode(text)).toMatchObject({ findings: [], code: { emulations: 1, notRun: 0 } });
  });
});

describe('a wrong emulation is reported at its place', () => {
  test.each([
    ['builder.join(x, x);', 'join(x, x);', 'returns nothing'],
    ['return [x];', 'scale(builder', 'returns something other than a tensor'],
    ['return builder.vector(x);', 'vector(x);', 'returns float32[1], but the operator gives float32[]'],
    ['return builder.joint(x, x);', 'joint(', 'calls `joint`, which `Net` lacks. Did you mean `join`?'],
    ['return builder.join(x, 2);', 'join(', '`y` is 2, not a tensor'],
    ['return builder.join(x);', 'join(', '`y` is missing'],
    ['return builder.join(x, options.bias);', 'join(', '`y` is undefined, not a tensor'],
    ['return builder.join(x, x, { extra: null });', 'join(', '`extra` is null'],
    ['return builder.join(x, x, { extras: x });', 'join(', '`JoinOptions` has no member `extras`'],
    ['return options.facter ? x : x;', 'facter', 'reads the option `facter`, which `ScaleOptions` lacks'],
    [
      "return builder.join(x, builder.constant('float32', 1));",
      'join(',
      'calls join(int32[], float32[]), which is rejected',
    ],
    ['return builder.join(x, builder.constant(x.dataType, 1));', 'constant(', '`kind` is undefined, not a data type'],
    ['return builder.join(x, builder.constant(x.type, NaN));', 'constant(', 'not a finite number'],
    ['x.dimensions.push(1);', 'push(1)', 'throws TypeError'],
    ["return options.layout === 'columns' ? y : x;", 'y : x', "throws ReferenceError: 'y' is not defined"],
    [
      'return x.dimensions.length > 1 && x.dimensions.every((size) => size === 1) ? builder.vector(x) : x;',
      'vector(',
      'returns float32[1]',
    ],
  ])('%s', async (body, at, message) => {
    const { findings } = await checkCode(emulating(body));
    expect(findings).toMatchObject([{ rule: 'emulation', ops: ['scale'], message: expect.stringContaining(message) }]);
    expect(findings[0].at.slice(0, at.length)).toBe(at);
  });
});

test('a call that the table forbids is not tried, even if the steps accept it', async () => {
  const text =
    OPERATORS.replace('is not 2,', 'is 7,') + block('function matrix(builder, x) { return x.dimensions[1] && x; }');
  expect(await checkCode(text)).toMatchObject({ findings: [], code: { emulations: 1 } });
});

test('a finding has the smallest call', async () => {
  const { findings } = await checkCode(emulating('return x.dimensions[1] > 1 ? builder.vector(x) : x;'));
  expect(findings.map(({ callText }) => callText)).toEqual(['scale(float32[1,2])']);
});

test('one fault does not hide the next, and causes no other', async () => {
  const body =
    'const a = builder.join(x, 2);\nconst b = builder.joint(a);\nbuilder.join(b, x, { wrong: 1 });\nreturn b.dimensions[0] === 1 ? b : y;';
  expect(await messages(emulating(body))).toEqual(
    ['`y` is 2', '`joint`', '`wrong`'].map((part) => expect.stringContaining(part)),
  );
});

test('a called operator with a finding of its own is named, with --op too, and hides no other fault', async () => {
  const body =
    "const c = builder.convert(builder.constant('int32', 1), x.type);\nbuilder.join(x, c);\nbuilder.join(x, c);\nreturn builder.vector(builder.convert(x, x.type));";
  const whole = await checkCode(emulating(body));
  expect(whole.findings.map(({ message }) => /likely cause is in (\w+)/.exec(message)?.[1])).toEqual([
    'convert',
    undefined,
  ]);
  expect(await checkCode(emulating(body), { ops: ['scale'] })).toEqual(whole);
});

describe('a scope', () => {
  const when = (words) => `The behavior of this operation ${words} can be emulated as follows:`;
  test.each([
    ['when the input tensor is 2-D', 'return builder.matrix(x);'],
    ['when the input tensor is _2&#8209;D_', 'return builder.matrix(x);'],
    ['when the input tensor is 2–D', 'return builder.matrix(x);'],
    ['when the *input tensor* is&nbsp;<b>2-D</b>', 'return builder.matrix(x);'],
    [
      'if |x| has rank 2 and the layout is {{Layout/"columns"}}',
      "return options.layout === 'columns' && builder.matrix(x);",
    ],
    ['when the input is a 2-D "int32" tensor', "return builder.join(builder.matrix(x), builder.constant('int32', 1));"],
    ['when the axes parameter is set to [3,1]', "return options.axes.join() === '3,1' && x;"],
    ['when bias and axes are not given', 'return !options.bias && !options.axes && x;'],
    ['when {{ScaleOptions/bias}} is given', 'return builder.join(x, options.bias);'],
  ])('"%s" is respected, and the calls in it are tested', async (words, body) => {
    expect(await checkCode(emulating(body, when(words)))).toMatchObject({ findings: [], code: { emulations: 1 } });
    expect(await messages(emulating(body))).not.toEqual([]);
    expect(await messages(emulating('return builder.vector(x);', when(words)))).toHaveLength(1);
  });

  test.each([
    ...['except', 'other than', 'even', 'but not', 'also', '(e.g.'].map((words) => `${words} when the input is 2-D`),
    '<del>when the input is 2-D</del>',
    'when <s>the input is 2-D and</s> bias is given',
    '<span hidden>when the input is 2-D</span>',
    'for matrices',
    'when the input is 2-D or 3-D',
    'when the input is not 2-D',
    'unless the input is 2-D',
  ])('"%s" is reported as unread, with only what fails on every call', async (words) => {
    const { findings } = await checkCode(emulating('builder.join(x, 2);\nreturn builder.matrix(x);', when(words)));
    expect(findings.map(({ rule, at }) => `${rule} ${at.slice(0, 5)}`)).toEqual([
      'untested-emulation scale',
      'emulation join(',
    ]);
  });
});

test.each([
  ['A 2-D scale can be emulated as follows:', 'return builder.matrix(x);', 'could not be read'],
  ['The input must be 2-D. It can be emulated as follows:', 'return builder.matrix(x);', 'could not be read'],
  ['It can be emulated as follows. This holds for int32.', 'return x;', 'could not be read'],
  ['This operation when the input is 9-D can be emulated:', 'return x;', 'no accepted call was found where'],
  ['It cannot be emulated when the input is 2-D:', 'return builder.matrix(x);', 'could not be read'],
  [undefined, 'return navigator.fast ? x : builder.vector(x);', 'was not tested on any call'],
  [undefined, 'return window.slow ? builder.vector(x) : x;', 'was not tested on any call'],
  [undefined, 'return new Promise(() => {});', 'was not tested on any call'],
  [undefined, 'return options.bias ? navigator.pick(x) : x;', 'was not tested on some calls, such as scale('],
])('an emulation that is not tested in full says so: %s %s', async (sentence, body, message) => {
  expect((await checkCode(emulating(body, sentence))).findings).toMatchObject([
    { rule: 'untested-emulation', message: expect.stringContaining(message) },
  ]);
});

test('a fault on some calls does not hide that the result of others is unknown', async () => {
  const { findings } = await checkCode(emulating('if (options.bias) return navigator.pick(x);'));
  expect(findings.map(({ rule }) => rule).sort()).toEqual(['emulation', 'untested-emulation']);
});

test.each(['x, builder, options', 'x, options'])('an emulation that takes (%s) is reported', async (parameters) => {
  const text = OPERATORS + block(`function scale(${parameters}) { return builder.join(x, x); }`);
  expect(await messages(text)).toEqual([expect.stringContaining('its first parameter is not the builder')]);
});

test('an emulation whose name has the wrong case is reported', async () => {
  const text = OPERATORS + block('function Scale(builder, x) { return x; }');
  expect(await messages(text)).toEqual(['The emulation of scale was not tested, as it is named `Scale`.']);
});

test('a fault that needs a high rank is found', async () => {
  const { findings } = await checkCode(emulating('return x.dimensions.length > 4 ? builder.vector(x) : x;'));
  expect(findings.map(({ callText }) => callText)).toEqual(['scale(float32[1,1,1,1,1])']);
});

describe('bad code gets one finding, and the next emulation is still tested', () => {
  const STOPPED = 'does not finish';
  test.each([
    ['return (x;', 'has a syntax error'],
    ['if (x) {', 'has a syntax error'],
    ['while (true) {}', STOPPED],
    ['while (true) x = builder.join(x, x);', STOPPED],
    ['while (true) builder.vector(x);', STOPPED],
    ['for (;;) try { while (true) {} } catch {}', STOPPED],
    ['for (;;) new Promise(() => { for (;;); });', STOPPED],
    ['const again = () => Promise.resolve().then(again);\nagain();\nreturn x;', STOPPED],
    ['while (true) new Array(1e6).fill(0);', STOPPED],
    ['const all = [];\nwhile (true) all.push(new Array(1e6).fill(0));', STOPPED],
    ['const all = [];\nwhile (true) all.push({});', STOPPED],
    ["eval('('.repeat(1e5));", STOPPED],
    ['const y = builder.joint(x);\nwhile (y.dimensions.length < 4) {}', '`joint`'],
    ['return scale(builder, x, options);', 'stack overflow'],
    ['process.exit(1);', 'reaches for `process`'],
    ["try { require('fs'); } catch {}\nreturn x;", 'reaches for `require`'],
    ["fetch('weights.bin');", 'reaches for `fetch`'],
    ["builder.join.constructor('return process')();\nreturn x;", 'reaches for `process`'],
    ["import('fs');\nreturn x;", 'reaches for `import`'],
  ])('%s', async (body, message) => {
    const next = block('function matrix(builder, x) { return builder.vector(x); }');
    expect(await messages(emulating(body) + next)).toEqual(
      [message, 'matrix returns'].map((part) => expect.stringContaining(part)),
    );
  });
});

test("a function that only shares an operator's name is no emulation", async () => {
  const text = OPERATORS + block('function join(items, glue) { return items.join(glue); }', 'A helper:');
  expect(await checkCode(text)).toEqual({ findings: [], code: { emulations: 0, calls: 0, examples: 0, notRun: 1 } });
});

test('the sandbox is not used without code, for another operator, or again after an edit elsewhere', async () => {
  const counting = vi.fn(sandbox);
  expect((await checkCode(OPERATORS, { sandbox: counting })).code).toBeUndefined();
  const text = emulating('return builder.matrix(x);');
  await checkCode(text, { sandbox: counting, ops: ['join'] });
  expect(counting).not.toHaveBeenCalled();
  const workspace = new Workspace({ followsEdits: true });
  await checkCode(text, { sandbox: counting }, workspace);
  const moved = text.replace('# join #', 'More\ntext.\n\n# join #');
  expect(await checkCode(moved, { sandbox: counting }, workspace)).toEqual(await checkCode(moved));
  const unrelated = moved.replace('Value extra;', 'Value extra; double gain;');
  expect(await checkCode(unrelated, { sandbox: counting }, workspace)).toEqual(await checkCode(unrelated));
  expect(counting).toHaveBeenCalledTimes(1);
});

test('an edit of the code, its helper, its scope, a callee or the WebIDL gives what a new check gives', async () => {
  const workspace = new Workspace({ followsEdits: true });
  let text = emulating('return twice(builder, x);') + block('function twice(b, v) { return b.matrix(v); }', 'So:');
  const results = [];
  for (const [from, to] of [
    ['', ''],
    ['This operation can', 'This operation when the input is 2-D can'],
    ['is not 2,', 'is not 3,'],
    ['b.matrix(v)', 'b.join(v, v, { extra: v })'],
    ['Value extra;', 'Value other;'],
    ['twice(builder, x)', 'x'],
  ]) {
    text = text.replace(from, to);
    const warm = await checkCode(text, {}, workspace);
    expect(warm).toEqual(await checkCode(text));
    results.push(warm.findings.length);
  }
  expect(results).toEqual([1, 0, 1, 0, 1, 0]);
});

describe('the commands', () => {
  const WRONG = emulating('return builder.join(x, 2);');

  test('check says what was tested, and a baseline survives a rewrite but not a new fault', () => {
    const { run, write } = project({ 'index.bs': WRONG });
    expect(run('check', 'index.bs').stdout).toMatch(
      /^JavaScript: 1 emulation tested on \d+ calls, and 0 examples run\. 0 blocks could not be run\.$/m,
    );
    run('check', 'index.bs', '--baseline', 'known.json', '--update-baseline');
    write('index.bs', emulating('const y = builder.join(\n  x, 3);\nbuilder.join(x, x, { wrong: 1 });\nreturn y;'));
    const { findings } = JSON.parse(run('check', 'index.bs', '--baseline', 'known.json', '--reporter', 'json').stdout);
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('`wrong`')]);
  });

  test('diff --steps shows the code that broke or was mended', () => {
    const { run } = project({ 'right.bs': emulating(RIGHT), 'wrong.bs': WRONG, 'moved.bs': `Text.\n\n${WRONG}` });
    expect(run('diff', 'right.bs', 'wrong.bs', '--steps').stdout).toMatch(
      /^emulation: newly broken {2}\(wrong.bs:\d+\)\n.*`y` is 2/m,
    );
    expect(run('diff', 'wrong.bs', 'right.bs', '--steps', '--format', 'markdown').stdout).toContain('| mended |');
    expect(JSON.parse(run('diff', 'wrong.bs', 'moved.bs', '--steps', '--format', 'json').stdout).code).toEqual([]);
  });

  test("linked definitions answer in the place of the document's steps, with --op too", () => {
    const { run } = project({
      'index.bs': emulating("return builder.join(x, builder.convert(builder.constant('int32', 1), x.type));"),
      'spec/optable.yaml': 'format: 1\ndataTypes: [float32, int32]\ndocument: ../index.bs\n',
      'spec/convert.yaml':
        'op: convert\ninputs:\n  x: {types: any, ranks: N}\nattributes:\n  kind: {type: dataType}\n' +
        'outputs:\n  output: {types: any, ranks: same as x}\nsteps: return tensor(kind, x.shape)\n',
    });
    const inCode = (...args) => {
      const { findings, code } = JSON.parse(run('check', ...args, '--reporter', 'json').stdout);
      return [code.emulations, findings.filter(({ rule }) => rule === 'emulation').length];
    };
    expect([inCode('index.bs'), inCode('spec'), inCode('spec', '--op', 'scale')]).toEqual([
      [1, 1],
      [1, 0],
      [1, 0],
    ]);
  });
});
