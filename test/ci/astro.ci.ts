import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { fromHtml } from 'hast-util-from-html';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { elements, textIn } from '../support/html.js';

const SITE = 'examples/astro-site';

test('the Astro site builds with its tables, and an error finding fails the build', () => {
  // In a copy, so that the checkout is neither installed into nor edited.
  const { path, read, write } = project();
  for (const name of ['package.json', 'dist', 'templates', 'examples']) {
    cpSync(name, path(name), { recursive: true, filter: (source) => basename(source) !== 'node_modules' });
  }
  const npm = (...args) => {
    const { status, stdout, stderr } = spawnSync('npm', args, { cwd: path(SITE), encoding: 'utf8' });
    return { status, output: stdout + stderr };
  };

  expect(npm('ci', '--engine-strict')).toMatchObject({ status: 0 });
  expect(npm('run', 'build')).toMatchObject({ status: 0 });
  const page = fromHtml(read(`${SITE}/dist/index.html`));
  const tables = elements(page, 'table');
  expect(tables.map((table) => textIn(elements(table, 'caption')[0]))).toEqual([
    'Tensor limits for subview()',
    'Attributes of subview()',
    'Tensor limits for subtensor()',
    'Tensor limits for view()',
    'Attributes of view()',
    'Tensor limits for select()',
  ]);
  expect(elements(tables[3], 'td').map(textIn)).toEqual(['"i8"', '1', 'same as element', "shape's size"]);
  expect(textIn(tables[5])).toMatch(/0 or \(maximum of .*complex<f32>/s);
  const anchors = elements(page, 'li').flatMap(({ properties }) => properties.id ?? []);
  expect(new Set(anchors).size).toBe(9);

  rmSync(path(`${SITE}/dist`), { recursive: true });
  const definition = 'examples/tensor-ir/ops/view.yaml';
  write(definition, read(definition).replace('ranks: size(shape)', 'ranks: 1'));
  expect(npm('run', 'build')).toEqual({ status: 1, output: expect.stringMatching(/view\.yaml:\d+:\d+ output-rank/) });
  expect(existsSync(path(`${SITE}/dist/index.html`))).toBe(false);
});
