import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCall } from '../../src/engine/run/run-call.js';
import { loadSource } from '../../src/host/load-source.js';
import { outcomeToJson } from '../../src/model/call.js';
import { fromPortable } from '../../src/model/portable.js';
import { CHROMIUM_FLAGS, programNamed, renderedPages, WIDE } from '../support/browser.js';

const PHONE = { width: 360, height: 740 };
const pageOf = renderedPages({ webnn: 'spec', ir: 'examples/tensor-ir', onnx: 'examples/onnx' });

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: programNamed('chromium'), args: CHROMIUM_FLAGS });
});

afterAll(() => browser?.close());

/** Opens a page from file://, and fails the test if it logs an error or asks the network for anything. */
async function open(name, options = {}) {
  const page = await browser.newPage({ viewport: WIDE, offline: true, ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith('file:') || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(pathToFileURL(pageOf(name)).href);
  return page;
}

const shown = (page) => page.locator('.entry [data-operator]:visible').evaluateAll((all) => all.map(({ id }) => id));
const entryOf = (page, op) => page.locator('.entry', { has: page.locator(`#${op}`) });

async function expectOnScreen(page, id) {
  await expect.poll(() => page.url()).toMatch(new RegExp(`#${id}$`));
  const top = () =>
    page.locator(`#${id}`).evaluate((element) => element.checkVisibility() && element.getBoundingClientRect().top);
  await expect.poll(top).toSatisfy((y) => y !== false && y >= 0 && y < page.viewportSize().height);
}

async function tryCall(page, op, call) {
  const entry = entryOf(page, op);
  if (call) await entry.getByLabel('Try a call').fill(call);
  await entry.getByRole('button', { name: 'Run' }).click();
  return entry.locator('output').innerText();
}

/** Scrolls the box around a cell to its end, and says whether the cell can still be seen at its own place. */
const staysInView = (cell, axis) =>
  cell.evaluate((element, own) => {
    const box = element.closest('.scroll');
    box.scrollIntoView();
    box[own] = 1e6;
    const { x, y, width, height } = element.getBoundingClientRect();
    return box[own] > 0 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }, axis);

test('headings and operand names stay in view while a table scrolls', async () => {
  for (const name of ['webnn', 'onnx']) {
    const page = await open(name, { viewport: { width: 1200, height: 800 } });
    expect(await staysInView(page.locator('.matrix thead th').nth(3), 'scrollTop')).toBe(true);
    expect(await page.locator('#page-matrix .scroll').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
  const phone = await open('webnn', { viewport: PHONE });
  expect(await staysInView(entryOf(phone, 'lstm').locator('.data tbody th').first(), 'scrollLeft')).toBe(true);
});

test('the matrix has a row for each operand with types of its own', async () => {
  const page = await open('webnn');
  const operands = page.locator('.matrix [data-operator=quantizeLinear] > :nth-child(2):visible');
  expect(await operands.allInnerTexts()).toEqual(['zeroPoint', 'input']);
  await page.setViewportSize(PHONE);
  const heads = page.locator('.matrix [data-operator=quantizeLinear] > th');
  const labels = await heads.evaluateAll((all) => all.map((head) => getComputedStyle(head, '::after').content));
  expect(labels).toEqual(['"zeroPoint"', '"input"']);
});

test('a long list of types is a link to its set', async () => {
  const page = await open('onnx');
  const link = entryOf(page, 'Reshape').locator('tfoot a[title]').first();
  const anchor = await link.getAttribute('href');
  await link.click();
  await expectOnScreen(page, anchor.slice(1));
});

test('a typed call gives its outputs, or the requirement that failed', async () => {
  const page = await open('webnn');
  expect(await tryCall(page, 'where', 'where(uint8[5,1,1], float32[3], float32[2,1])')).toBe('Gives float32[5,2,3]');
  expect(await tryCall(page, 'gather', 'gather(float32[4], int32[], axis=1)')).toMatch(
    /^Rejected: .*\nrequire axis < input\.rank/,
  );
  expect(await tryCall(page, 'gather', 'gather(<img src=x>)')).toContain('<img src=x>');
  expect(await tryCall(await open('ir'), 'view')).toBe('Gives f32[3,4]');
});

test('calls with named dimensions give formulas, and the box says that it takes them', async () => {
  const page = await open('onnx');
  expect(await entryOf(page, 'Tile').locator('form').innerText()).toContain(
    'A dimension may be a name, as in float[batch,3]',
  );
  for (const [call, outputs] of [
    ['Resize(float[n,3,h,w], scales=float[4]=[1,1,2,2])', 'float[n,3,2 * h,2 * w]'],
    ['Reshape(float[n,c,h], int64[2]=[0,-1])', 'float[n,c * h]'],
    ['ConvTranspose(float[n,4,h,w], float[4,2,3,3], strides=[2,2])', 'float[n,2,2 * h + 1,2 * w + 1]'],
    ['Tile(float[n,c], int64[2]=[2,4])', 'float[2 * n,4 * c]'],
    ['DepthToSpace(float[n,c,h,w], blocksize=2)', 'float[n,c / 4,2 * h,2 * w]'],
  ]) {
    expect(await tryCall(page, 'Tile', call)).toContain(`Gives ${outputs} provided`);
  }
});

test('a constant input that is written as its elements gets the form that works', async () => {
  const page = await open('onnx');
  for (const [typed, advised] of [
    ['[4,6]', 'int64[2]=[4,6]'],
    ['int64[4,6]', 'int64[2]=[4,6]'],
    ['[4,−1]', 'int64[2]=[4,-1]'],
    ['int64[4,−1]', 'int64[2]=[4,-1]'],
  ]) {
    expect(await tryCall(page, 'Reshape', `Reshape(float[2,3,4], ${typed})`)).toContain(advised);
    expect(await tryCall(page, 'Reshape', `Reshape(float[2,3,4], ${advised})`)).toBe('Gives float[4,6]');
  }
  expect(await tryCall(page, 'Reshape', 'Reshape(float[2,3,4], int64[2]=[4,−1])')).toBe('Gives float[4,6]');
});

test('a type that must be that of another operand is called so', async () => {
  expect(await tryCall(await open('webnn'), 'matmul', 'matmul(float32[2,3], float16[3,5])')).toBe(
    'Rejected: b must have the type of a, but is float16.',
  );
  expect(await tryCall(await open('onnx'), 'Conv', 'Conv(float[1,1,3], float[1,1])')).toBe(
    'Rejected: W must have the rank of X, but has rank 2.',
  );
});

test('a typo is marked in a call that wraps, and the nearest value is offered as code', async () => {
  const page = await open('webnn', { viewport: PHONE });
  const call = 'conv2d(float32[1,3,224,224], float32[8,3,3,3], strides=[2,2], inputLayout=nwhc)';
  expect(await tryCall(page, 'conv2d', call)).toBe(`nwhc is not a value of this argument. Did you mean nhwc?\n${call}`);
  const output = entryOf(page, 'conv2d').locator('output');
  expect(await output.locator('code').allInnerTexts()).toEqual(['nwhc', 'nhwc']);
  expect(await output.locator('mark').allInnerTexts()).toEqual(['nwhc']);
  const [quote, mark] = [await output.locator('samp').boundingBox(), await output.locator('mark').boundingBox()];
  expect(mark.y).toBeGreaterThan(quote.y + mark.height);
});

test("a family's box holds the member that the address names, unless the reader has typed in it", async () => {
  const page = await open('webnn');
  const box = entryOf(page, 'sub').getByLabel('Try a call');
  const follow = (name) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click();
  await page.goto(`${page.url()}#sub`);
  await page.reload();
  expect(await box.inputValue()).toMatch(/^sub\(/);
  expect(await tryCall(page, 'sub')).toMatch(/^Gives/);
  await follow('pow');
  await expect.poll(() => box.inputValue()).toMatch(/^pow\(/);
  expect(await entryOf(page, 'sub').locator('output').innerText()).toBe('');
  await box.fill('pow(int32[2]');
  await follow('mul');
  await expectOnScreen(page, 'mul');
  expect(await box.inputValue()).toBe('pow(int32[2]');
});

test.each(['webnn', 'onnx'])("no operator's name in %s is broken over two lines on a phone", async (name) => {
  const page = await open(name, { viewport: PHONE });
  const names = page.locator('h3 a, .matrix th a');
  const broken = await names.evaluateAll((all) =>
    all.filter((each) => each.getClientRects().length > 1).map((each) => each.outerHTML),
  );
  expect(await names.count()).toBeGreaterThan(180);
  expect(broken).toEqual([]);
});

test("the page's data answers every example as the definitions do", async () => {
  const spec = await loadSource('spec');
  const [, data] = /id="playground-data">(.*?)<\/script>/s.exec(readFileSync(pageOf('webnn'), 'utf8'));
  const calls = [...spec.documentation.values()].flatMap(({ examples }) => examples.map(({ call }) => call));
  const answers = (source) => calls.map((call) => outcomeToJson(runCall(source, source.operators.get(call.op), call)));
  expect(calls.length).toBeGreaterThan(100);
  expect(answers(fromPortable(data))).toEqual(answers(spec));
});

test('without JavaScript everything reads, and no dead control shows', async () => {
  const page = await open('webnn', { javaScriptEnabled: false });
  expect(await page.locator('table.data:visible').count()).toBe(62);
  expect(await page.locator('input:visible, button:visible').count()).toBe(0);
});

test.each([
  ['webnn', 'light', WIDE],
  ['webnn', 'dark', PHONE],
  ['ir', 'dark', WIDE],
  ['ir', 'light', PHONE],
  ['onnx', 'light', PHONE],
])('%s in %s at %j passes axe, and needs no sideways scrolling', async (name, colorScheme, viewport) => {
  const page = await open(name, { colorScheme, viewport });
  const [accepted, rejected] = await shown(page).then((ops) => [ops[0], ops.at(-1)]);
  await tryCall(page, accepted);
  await tryCall(page, rejected, `${rejected}(`);
  await page.evaluate('scrollTo(0, 0)');
  await page.evaluate(axe.source);
  const violations = await page.evaluate(
    'axe.run({ resultTypes: ["violations"] }).then((result) => result.violations)',
  );
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(viewport.width);
});
