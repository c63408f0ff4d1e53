import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { runExample } from '../../src/engine/named/examples.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { boundsFor } from '../../src/model/report.js';
import { misreadCells } from '../../src/render/bikeshed/misread.js';
import { renderFiles } from '../../src/render/render-files.js';
import { readDefinitions } from '../../src/workspace/definitions.js';

const FOLDER = fileURLToPath(new URL('../../examples/tensor-ir', import.meta.url));

/** The files of examples/tensor-ir by path, after each `[name, old, new]` is applied. */
export function tensorIr(...edits) {
  const paths = [
    'optable.yaml',
    ...readdirSync(`${FOLDER}/ops`)
      .sort()
      .map((name) => `ops/${name}`),
  ];
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(`${FOLDER}/${path}`, 'utf8')]));
  for (const [name, old, replacement] of edits) {
    const path = name === 'optable' ? 'optable.yaml' : `ops/${name}.yaml`;
    expect(files[path]).toMatch(old);
    files[path] = files[path].replace(old, () => replacement);
  }
  return files;
}

/** Reads definitions that are meant to load. */
export function specOf({ 'optable.yaml': config, ...others }, options = {}) {
  const files = Object.entries(others).map(([path, text]) => ({ path, text }));
  const spec = readDefinitions({ path: 'optable.yaml', text: config }, files, options);
  expect(spec.findings.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([]);
  return spec;
}

/** Renders without checking. `overrides` holds template texts by path. */
export function rendered(spec, formats, { overrides = {}, verdicts = {}, parts = undefined } = {}) {
  const own = Object.entries(overrides).map(([path, text]) => [path, { path, text }]);
  const operators = [...spec.operators.keys()].map((op) => ({ op, verdict: verdicts[op] ?? 'passed', ranks: 6 }));
  const report = { findings: [], operators, bounds: boundsFor(6), steps: spec.steps };
  return renderFiles(formats, {
    spec,
    report,
    templates: new Map([...loadTemplates(), ...own]),
    explain: runExample,
    misreadCells,
    parts,
  });
}

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
