// Runs generated files under web-platform-tests' own testharness.js, against a builder that answers from the steps.
// wpt-runner supplies the harness and reads the META lines. Its server is not used, as it listens on every interface.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createContext, runInContext, Script } from 'node:vm';
import { SourceFile } from 'wpt-runner/lib/internal/sourcefile.js';
import { outcomeToJson } from '../../src/model/call.js';
import { inferData } from '../../src/workspace/infer.js';

const harnessPath = createRequire(import.meta.url).resolve('wpt-runner/testharness/testharness.js');
const HARNESS = new Script(readFileSync(harnessPath, 'utf8'));
const STATUSES = ['pass', 'fail', 'timeout', 'not run', 'skipped'];

class Operand {
  constructor({ dataType, shape }, value) {
    Object.assign(this, { dataType, shape, value });
  }
}

/** A page may pass an operand that the builder made, but never a bare descriptor. */
function checked(value) {
  if (Array.isArray(value)) return value.map(checked);
  if (typeof value === 'object' && !(value instanceof Operand)) throw new Error('This is not an operand.');
  return value;
}

function builderClass(spec, PageTypeError, alter, maxElements) {
  class Builder {
    names = new Set();

    input(name, descriptor) {
      if (this.names.has(name)) throw new PageTypeError('The name is taken.');
      if (descriptor.shape.reduce((a, b) => a * b, 1) > maxElements) throw new PageTypeError('It is too large.');
      this.names.add(name);
      return new Operand(descriptor);
    }

    constant(descriptor, elements) {
      return new Operand(descriptor, [...elements]);
    }
  }
  for (const [op, { parameters, table }] of spec.operators) {
    const positional = parameters.filter(({ inOptions }) => !inOptions);
    Builder.prototype[op] = (...given) => {
      const options = new Map(Object.entries(given[positional.length] ?? {}));
      const values = parameters.map((each) => [
        each.name,
        checked(each.inOptions ? options.get(each.name) : given[positional.indexOf(each)]),
      ]);
      const call = { op, args: Object.fromEntries(values) };
      const answer = alter(outcomeToJson(inferData(spec, call)), call);
      if (answer.rejected !== undefined) throw new PageTypeError(answer.rejected);
      if (!answer.outputs) throw new Error(JSON.stringify(answer));
      const outputs = answer.outputs.map(
        ({ dataType, shape }) => new Operand({ dataType, shape: shape.map((size) => size.max ?? size) }),
      );
      return table.outputs.some(({ name }) => name.startsWith('outputs')) ? outputs : outputs[0];
    };
  }
  return Builder;
}

function runFile(folder, file, spec, { limits = {}, maxElements = Infinity, alter = (answer) => answer }) {
  const context = { opSupportLimits: () => limits };
  const page = createContext({ navigator: { ml: { createContext: async () => context } }, location: { search: '' } });
  runInContext('self = globalThis', page);
  page.MLGraphBuilder = builderClass(spec, runInContext('TypeError', page), alter, maxElements);
  HARNESS.runInContext(page);
  const scripts = [...new SourceFile(folder, file).scriptMetadata()].filter(([key]) => key === 'script');
  return new Promise((resolve, reject) => {
    page.add_completion_callback((tests, harness) => {
      if (harness.status !== harness.OK) reject(new Error(`${file}: ${harness.message}`));
      else resolve(tests.map(({ name, status, message }) => ({ name, status: STATUSES[status], message })));
    });
    for (const name of [...scripts.map(([, path]) => path), file]) {
      runInContext(readFileSync(join(folder, name), 'utf8'), page);
    }
  });
}

/**
 * Returns each test's name, status and message. In `settings`, `limits` is the result of `opSupportLimits()`,
 * `input()` refuses more than `maxElements`, `alter(answer, call)` plants a bug, and `ops` selects files.
 */
export async function runTests(folder, spec, settings = {}) {
  const files = settings.ops?.map((op) => `${op}.https.any.js`) ?? readdirSync(folder);
  const results = [];
  for (const file of files.filter((name) => name.endsWith('.any.js'))) {
    results.push(...(await runFile(folder, file, spec, settings)));
  }
  return results;
}

export const withStatus = (results, wanted) => results.filter(({ status }) => status === wanted);
