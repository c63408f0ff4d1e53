import { expect, test } from 'vitest';
import { block, checkCode, example, OPERATORS } from '../support/code-document.js';

const X = "const x = builder.parameter('x', { type: 'float32', sizes: [2, 3] });\n\n";

test.each([
  '// output of shape [SHAPE]:\n\nconst other = builder.join(x, x);\nconst output1 = builder.vector(x);',
  'const y = builder.vector(builder.join(x, x)); // shape [SHAPE]',
  '// The result has shape [SHAPE].\nbuilder.vector(x)',
  'const y = builder.vector(x);\n// output of shape [SHAPE]\n\nconst z = builder.join(x, x);',
  '/* Output of shape [SHAPE] */\n\nconst output = builder.vector(x);',
  'let y = x;\ny = builder.vector(x); // shape [SHAPE]',
  '// y of shape [SHAPE]\nconst y =\n  builder.vector(\n    x);',
])('a comment is held against the result: %j', async (code) => {
  expect(await checkCode(example(X + code.replace('SHAPE', '1')))).toMatchObject({
    findings: [],
    code: { examples: 1 },
  });
  const wrong = example(X + code.replace('SHAPE', '2, 3'));
  const { findings } = await checkCode(wrong);
  expect(findings).toMatchObject([{ rule: 'code-example', ops: ['vector'], callText: 'vector(float32[2,3])' }]);
  expect(findings[0].at).toMatch(/^\/[/*] /);
  expect((await checkCode(wrong, { ops: ['vector'] })).findings).toEqual(findings);
  expect((await checkCode(wrong, { ops: ['matrix'] })).findings).toEqual([]);
});

test('a comment may state two shapes', async () => {
  const code = '// input of shape [2,3], output of shape [9]\nconst output = builder.vector(x);';
  expect((await checkCode(example(X + code))).findings).toMatchObject([{ callText: 'vector(float32[2,3])' }]);
});

test.each([
  '// output of shape [1]\nlet output = builder.join(x, x);\noutput = builder.vector(output);',
  '// output of shape [1]\nconst [output1] = [builder.vector(x)];\nconst output2 = builder.join(x, x);',
  'const y = builder.join(\n  x,\n  builder.vector(x), // shape [1]\n);',
  'const y = [builder.vector(x)]; // shape [1]\nconst output = builder.join(x, x);',
])('a comment is not held against another tensor: %j', async (code) => {
  expect(await checkCode(example(X + code))).toMatchObject({ findings: [], code: { examples: 1 } });
});

test('what only a browser has gets a stand-in', async () => {
  const code = `const device = await navigator.gpu.request();
const net = new Net(device);
const x = net.constant({ type: 'float32', sizes: [2] }, new Float32Array(2));
device.open().then(() => net.matrix(x));
console.log(new Float32Array(await device.read(net.join(x, x))));
for (const item of device.items) item.close();`;
  expect(await checkCode(example(code.replace(/^(?:console|for).*/gm, '')))).toMatchObject({
    findings: [{ ops: ['matrix'] }],
  });
  expect(await checkCode(example(code.replace('net.matrix(x)', 'x')))).toMatchObject({
    findings: [],
    code: { examples: 1 },
  });
});

test.each([
  ['builder.join(x, 1);', '`y` is 1, not a tensor'],
  ['const input1 = x;\nbuilder.vector(input2);', "'input2' is not defined"],
  ['builder.vector(x;', 'syntax error'],
  ["builder.constant({ type: 'float32', sizes: [2] }, new Int32Array(2));", 'float32[2] with `Int32Array` of length 2'],
  ["builder.constant({ type: 'float32', sizes: [2] }, new Float32Array(3));", 'of length 3'],
  ["builder.parameter('y', { type: 'float32', shape: [2], sizes: [2] });", 'has no member `shape`'],
  ["builder.parameter('y', { type: 'float32' });", '`sizes` is missing'],
  ["await fetch('weights.bin');", 'reaches for `fetch`'],
  ['while (true) {}', 'does not finish'],
])('an example that fails is reported: %j', async (code, message) => {
  const { findings } = await checkCode(example(X + code));
  expect(findings).toMatchObject([{ rule: 'code-example', message: expect.stringContaining(message) }]);
});

test.each([
  'builder.vector(input);',
  'builder.join(...);',
  'const total = 1 +;',
  'function unused(builder, x) { return builder.vector(x); }',
])('a block that cannot be run is counted: %j', async (code) => {
  expect(await checkCode(example(code))).toMatchObject({ findings: [], code: { examples: 0, notRun: 1 } });
});

test('code that is not published is not run', async () => {
  const { code } = await checkCode(`${OPERATORS}<!-- ${block('builder.join(1, 2);')} -->`);
  expect(code).toBeUndefined();
});
