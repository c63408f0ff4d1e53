// Search, Back and reload, in which browsers differ. Puppeteer drives these, as Playwright can't drive a stock Firefox.
import { pathToFileURL } from 'node:url';
import puppeteer, { type Browser } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CHROMIUM_FLAGS, programNamed, renderedPages, WIDE } from '../support/browser.js';

const pageOf = renderedPages({ webnn: 'spec', ir: 'examples/tensor-ir', onnx: 'examples/onnx' });
const soon = (read) => expect.poll(read, { timeout: 10_000 });

describe.each([
  ['chromium', { browser: 'chrome', args: [...CHROMIUM_FLAGS, '--no-sandbox'] }],
  ['firefox-esr', { browser: 'firefox' }],
] as const)('%s', (program, options) => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await puppeteer.launch({ ...options, executablePath: programNamed(program), defaultViewport: WIDE });
  });
  afterAll(() => browser?.close());

  async function open(name, hash = '') {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(pathToFileURL(pageOf(name)).href + hash);
    const value = (expression) => page.evaluate(expression);
    const topOf = (id) => page.$eval(`#${id}`, (each) => each.checkVisibility() && each.getBoundingClientRect().top);
    return {
      page,
      value,
      shown: () =>
        page.$$eval('.entry [data-operator]', (all) =>
          all.filter((each) => each.checkVisibility()).map(({ id }) => id),
        ),
      async search(text, key?) {
        await page.$eval('#page-search', (input) => input.select());
        await page.focus('#page-search');
        await (text ? page.keyboard.type(text) : page.keyboard.press('Backspace'));
        if (key) await page.keyboard.press(key);
      },
      click: (id, within = 'nav') => page.click(`${within} a[href="#${id}"]`),
      back: () => value('history.back()'),
      async expectAt(id) {
        await soon(() => value('location.hash')).toBe(`#${id}`);
        await soon(() => topOf(id)).toSatisfy((y) => y !== false && y >= 0 && y < WIDE.height / 2);
      },
      /** Scrolls to an operator, and gives a test that the reader is there again. */
      async read(id) {
        await page.$eval(`#${id}`, (each) => each.scrollIntoView({ block: 'center' }));
        const [top, hash] = [await topOf(id), await value('location.hash')];
        return async () => {
          await soon(() => value('location.hash')).toBe(hash);
          await soon(() => topOf(id)).toSatisfy((y) => y !== false && Math.abs(y - top) < 2);
        };
      },
    };
  }

  test('search narrows the page by name, or else by words, and Enter goes to the match', async () => {
    const { page, shown, search, expectAt, value } = await open('webnn');
    expect(await shown()).toHaveLength(95);
    await page.keyboard.press('/');
    await page.keyboard.type('GATHER');
    expect((await shown()).sort()).toEqual(['gather', 'gatherElements', 'gatherND']);
    await search('reduceMa', 'Enter');
    expect(await shown()).toEqual(['reduceMax']);
    await expectAt('reduceMax');
    await search('trueValue');
    expect(await shown()).toEqual(['where']);
    await search('conv2d()');
    expect(await shown()).toEqual(['conv2d']);
    await search('no such thing (');
    expect(await value("document.querySelector('[role=status]').innerText")).toBe('No operator matches');
    await search('');
    expect(await shown()).toHaveLength(95);
  });

  test('Enter in an empty search box does nothing', async () => {
    const { search, read, value } = await open('webnn');
    const expectStill = await read('gemm');
    await search('', 'Enter');
    await search(' ', 'Enter');
    await expectStill();
    expect(await value('location.hash')).toBe('');
  });

  test('a data type finds all that allow it, and the link to the matrix stays', async () => {
    const { page, shown, search, click, expectAt } = await open('onnx');
    for (const type of ['string', 'uint2', 'bfloat16']) {
      await search(type);
      const allowing = await page.$$eval(`[data-types~=${type}] [data-operator]`, (all) => all.map(({ id }) => id));
      expect(allowing).toContain('Reshape');
      expect(await shown()).toEqual(allowing);
    }
    const links = await page.$$eval('nav .appendix', (all) =>
      all.filter((each) => each.checkVisibility()).map((each) => each.textContent),
    );
    expect(links).toEqual(['Data types by operator']);
    await click('page-data-types');
    await expectAt('page-data-types');
    expect(await shown()).not.toContain('StringSplit');
  });

  test('a link leads to its operator, also one that the search hides', async () => {
    const { search, click, expectAt } = await open('ir');
    await search('subview');
    await click('subtensor', '.entry:not([hidden])');
    await expectAt('subtensor');
  });

  test('an address may differ in letter case, and adds no step to the history', async () => {
    const { value, back, expectAt } = await open('webnn', '#maxpool2d');
    await expectAt('maxPool2d');
    await value("location.hash = 'GATHERnd'");
    await expectAt('gatherND');
    await back();
    await expectAt('maxPool2d');
  });

  test('with no fragment, Back and reload lead to where the reader was before the search', async () => {
    const { page, search, click, back, read, expectAt, shown, value } = await open('webnn');
    const expectBack = await read('gemm');
    await search('pool');
    await click('maxPool2d');
    await expectAt('maxPool2d');
    await back();
    await expectBack();
    expect(await shown()).toHaveLength(95);
    await soon(() => value('history.scrollRestoration')).toBe('auto');
    await value('history.forward()');
    await expectAt('maxPool2d');
    await back();
    await expectBack();
    await search('tile');
    await page.reload();
    await expectBack();
  });

  test('once a search is cleared, the browser keeps the place again', async () => {
    const { page, search, click, back, read, expectAt, value } = await open('webnn');
    const expectFirst = await read('gemm');
    await search('conv');
    await search('');
    await expectFirst();
    expect(await value('history.scrollRestoration')).toBe('auto');
    const expectSecond = await read('slice');
    await click('where');
    await expectAt('where');
    await back();
    await expectSecond();
    await page.reload();
    await expectSecond();
  });

  test('a reader who went down the matches comes back to them', async () => {
    const { page, search, click, back, read, expectAt, shown, value } = await open('webnn');
    await search('int64');
    const matches = await shown();
    const expectBack = await read('reshape');
    await click('gather');
    await expectAt('gather');
    await search('');
    await back();
    await expectBack();
    const expectLater = await read('transpose');
    await page.reload();
    await expectLater();
    expect([await shown(), await value("document.querySelector('#page-search').value")]).toEqual([matches, 'int64']);
  });

  test('Back and reload lead through the operators that were searched for', async () => {
    const { page, search, click, back, expectAt } = await open('webnn');
    await search('pool');
    await click('maxPool2d');
    await page.reload();
    await expectAt('maxPool2d');
    await search('');
    for (const name of ['where', 'sub']) await click(name);
    for (const name of ['gemm', 'tile']) {
      await search(name, 'Enter');
      await expectAt(name);
    }
    await back();
    await expectAt('gemm');
    await back();
    await expectAt('sub');
    await search('lstm');
    await back();
    await expectAt('where');
  });

  test('Enter goes to a match that the address already names', async () => {
    const { search, expectAt, value } = await open('webnn', '#lstm');
    await search('lstm');
    await value('scrollTo(0, document.body.scrollHeight)');
    await search('lstm', 'Enter');
    await expectAt('lstm');
  });
});
