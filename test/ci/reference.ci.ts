import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCall } from '../../src/engine/run/run-call.js';
import { loadSource } from '../../src/host/load-source.js';
import { outcomeToJson } from '../../src/model/call.js';
import { fromPortable } from '../../src/model/portable.js';
import { BIN } from '../support/cli.js';

const WIDE = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };
const SOURCES = { webnn: 'spec', ir: 'examples/tensor-ir', onnx: 'examples/onnx' };

let browser: Browser;
let out: string;

beforeAll(async () => {
  out = mkdtempSync(join(tmpdir(), 'optable-'));
  for (const [name, source] of Object.entries(SOURCES)) {
    execFileSync(process.execPath, [BIN, 'render', source, '--out', join(out, name)]);
  }
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  expect(executablePath, 'chromium on PATH').toBeDefined();
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  browser = await chromium.launch({ executablePath, args });
});

afterAll(async () => {
  await browser?.close();
  rmSync(out, { recursive: true, force: true });
});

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
  await page.goto(pathToFileURL(join(out, name, 'index.html')).href);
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

test('search narrows the page by name, or else by words, and Enter goes to the match', async () => {
  const page = await open('webnn');
  const search = page.getByRole('searchbox');
  expect(await shown(page)).toHaveLength(95);
  await page.keyboard.press('/');
  await page.keyboard.type('GATHER');
  expect((await shown(page)).sort()).toEqual(['gather', 'gatherElements', 'gatherND']);
  await search.fill('reduceMa');
  expect(await shown(page)).toEqual(['reduceMax']);
  await search.press('Enter');
  await expectOnScreen(page, 'reduceMax');
  await search.fill('trueValue');
  expect(await shown(page)).toEqual(['where']);
  await search.fill('no such thing at all (');
  expect(await page.getByRole('search').innerText()).toContain('No operator matches');
  await search.fill('');
  expect(await shown(page)).toHaveLength(95);
});

test('an anchor leads to its operator, also one that the search hides', async () => {
  const page = await open('webnn');
  await page.getByRole('navigation').getByRole('link', { name: 'where', exact: true }).click();
  await expectOnScreen(page, 'where');

  const ir = await open('ir');
  await ir.getByRole('searchbox').fill('subview');
  await entryOf(ir, 'subview').getByRole('link', { name: 'subtensor' }).click();
  await expectOnScreen(ir, 'subtensor');
});

test('after a search, reloading and going back lead to the operator that the address names', async () => {
  const page = await open('webnn');
  const search = page.getByRole('searchbox');
  await search.fill('pool');
  await page.getByRole('navigation').getByRole('link', { name: 'maxPool2d' }).click();
  await page.reload();
  await expectOnScreen(page, 'maxPool2d');

  await page.getByRole('navigation').getByRole('link', { name: 'sub', exact: true }).click();
  for (const name of ['gemm', 'tile']) {
    await search.fill(name);
    await search.press('Enter');
    await expectOnScreen(page, name);
  }
  for (const name of ['gemm', 'sub']) {
    await page.goBack();
    await expectOnScreen(page, name);
  }
});

test('clearing a search puts the reader back, and Enter goes to a match that the address already names', async () => {
  const page = await open('webnn');
  const search = page.getByRole('searchbox');
  await page.goto(`${page.url()}#lstm`);
  await search.pressSequentially('conv');
  await search.fill('');
  await expectOnScreen(page, 'lstm');
  await search.fill('l');
  await search.fill('lstm');
  await page.evaluate('scrollTo(0, document.body.scrollHeight)');
  await search.press('Enter');
  await expectOnScreen(page, 'lstm');
});

test('search finds a data type that a cell does not spell out, and a name typed as a call', async () => {
  const found = async (page, query) => {
    await page.getByRole('searchbox').fill(query);
    return shown(page);
  };
  const page = await open('webnn');
  expect(await found(page, 'int64')).toEqual(expect.arrayContaining(['reshape', 'gather']));
  expect(await found(page, 'int64')).not.toContain('softmax');
  expect(await found(page, 'conv2d()')).toEqual(['conv2d']);
  expect(await found(await open('onnx'), 'uint2')).toContain('Reshape');
});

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

test("the page's data answers every example as the definitions do", async () => {
  const spec = await loadSource('spec');
  const [, data] = /id="playground-data">(.*?)<\/script>/s.exec(readFileSync(join(out, 'webnn/index.html'), 'utf8'));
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
