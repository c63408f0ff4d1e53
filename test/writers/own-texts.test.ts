// Puts a person's texts at random places, and makes random changes through each writer.
import { expect, test } from 'vitest';
import { diffSources } from '../../src/diff/diff-tables.js';
import { fixSource } from '../../src/host/fix-source.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { definitionsFolder } from '../../src/render/definitions/folder.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { planUpdate } from '../../src/writers/import/update-definitions.js';
import { planSync } from '../../src/writers/sync/sync.js';
import { project } from '../support/cli.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, read } from '../support/document.js';
import { FUZZ } from '../support/fuzz.js';
import {
  annotatedDocument,
  annotatedYaml,
  changedDocument,
  LINE_ENDS,
  marksIn,
  tagsIn,
  withSlip,
} from '../support/own-texts.js';
import { randomFrom } from '../support/random.js';

const TEMPLATES = loadTemplates();
const imported = (document) => Object.fromEntries(definitionsFolder(read(document), 'index.bs').files);
const mapTexts = (texts, change) =>
  Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, change(text)]));
const errorsIn = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
const failuresIn = ({ findings }) => findings.filter(({ loadFailure }) => loadFailure).map(({ message }) => message);

function load(texts) {
  const [config, ...files] = Object.entries(texts).map(([path, text]) => ({ path, text }));
  return readDefinitions(config, files);
}

/** Runs `attempt` for each seed. It gives the texts before and after a write, or only the first after a refusal. */
async function trial(writer, attempt) {
  const counts = { written: 0, unchanged: 0, refused: 0, texts: 0 };
  for (let seed = 1; seed <= FUZZ.numRuns; seed++) {
    const { before, after } = await attempt(randomFrom(seed), `seed ${seed}`);
    counts[after === undefined ? 'refused' : after === before ? 'unchanged' : 'written']++;
    if (after === undefined) continue;
    expect(marksIn(after), `seed ${seed}`).toEqual(marksIn(before));
    expect(tagsIn(after), `seed ${seed}`).toEqual(tagsIn(before));
    counts.texts += marksIn(before).length;
  }
  if (process.env.FUZZ_RUNS) console.log(writer, counts);
  expect(counts.refused).toBeLessThan(FUZZ.numRuns * 0.4);
  expect(counts.written).toBeGreaterThan(FUZZ.numRuns / 2);
}

test('import --update keeps every text or refuses, and its result loads and agrees with the document', async () => {
  await trial('import --update', (random, seed) => {
    const saved = random.oneOf(LINE_ENDS);
    const texts = mapTexts(imported(DOCUMENT), (text) => saved(annotatedYaml(text, random)));
    expect(diffSources(load(texts), read()).changes, seed).toEqual([]);
    const document = read(changedDocument(random));
    const plan = planUpdate(load(texts), document);
    const before = Object.values(texts).join();
    if (errorsIn(plan).length > 0) {
      expect(plan.updated, seed).toEqual([]);
      for (const { message } of errorsIn(plan)) expect(message, seed).toMatch(/no place left for “.*mine\d/);
      return { before };
    }
    const result = { ...texts, ...Object.fromEntries(plan.updated.map(({ file, text }) => [file.path, text])) };
    expect(failuresIn(load(result)), seed).toEqual([]);
    expect(diffSources(load(result), document).changes, seed).toEqual([]);
    expect(planUpdate(load(result), document).updated, seed).toEqual([]);
    return { before, after: Object.values(result).join() };
  });
});

test('sync keeps every text or refuses, and without them its result is that of a plain document', async () => {
  await trial('sync', (random, seed) => {
    const spec = load(imported(DOCUMENT));
    const saved = random.oneOf(LINE_ENDS);
    const stale = DOCUMENT.replace(/<table.*?<\/table>/gs, (table) => changedDocument(random, table));
    const { text, plain } = annotatedDocument(stale, random);
    const before = saved(text);
    const sync = (text, force) => planSync(spec, { path: 'index.bs', text }, TEMPLATES, { force });
    const plan = sync(before);
    for (const { message } of errorsIn(plan))
      expect(message, seed).toMatch(/no place left for “.*(?:mine\d|<em>|<code>)/);
    const forced = errorsIn(plan).length > 0 ? sync(before, true) : plan;
    const after = forced.edits[0]?.text ?? before;
    expect(errorsIn(forced), seed).toEqual([]);
    expect(plain(after), seed).toBe(plain(DOCUMENT));
    // A remark must stay in the very cell that it was written for.
    const remarked = after
      .replace(/<!--.*?-->/gs, '')
      .match(/(?<=<td[^<>]*>)(?:(?!<\/?td).)*(?:but see|<sup|; ask|<br|depending).*?<\/td>/g);
    for (const cell of remarked ?? []) expect(before.replace(/<!--.*?-->/gs, ''), seed).toContain(cell);
    expect(read(after).operators.size, seed).toBe(read().operators.size);
    expect([errorsIn(sync(after)), sync(after).edits], seed).toEqual([[], []]);
    return forced === plan ? { before, after } : { before };
  });
});

test('--fix keeps every text, and its result loads', async () => {
  await trial('--fix', async (random, seed) => {
    const saved = random.oneOf(LINE_ENDS);
    const isYaml = random.chance(0.5);
    const texts = isYaml
      ? mapTexts(DEFINITIONS, (text) => withSlip(annotatedYaml(text, random), random))
      : { 'index.bs': annotatedDocument(withSlip(withSlip(DOCUMENT, random), random), random).text };
    const folder = project(mapTexts(texts, saved));
    const all = () => Object.keys(texts).map(folder.read).join();
    const before = all();
    const { refused } = await fixSource(folder.path(isYaml ? 'spec' : 'index.bs'), {});
    const result = isYaml
      ? load(Object.fromEntries(Object.keys(texts).map((path) => [path, folder.read(path)])))
      : read(all());
    if (all() === before && refused.length > 0) return { before };
    if (all() !== before) expect(failuresIn(result), seed).toEqual([]);
    return { before, after: all() };
  });
});
