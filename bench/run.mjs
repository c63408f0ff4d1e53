// Times whole processes against `node -e 0`, and fails if a target is missed. docs/results.md has the method.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { enumsInDocument, measureEditing, placesInDocument, placesInFolder } from './editing.mjs';
import { BIN, inputsIn } from './inputs.mjs';
import { JOBS } from './jobs.mjs';
import { measure, median, runJob } from './measure.mjs';

const { values: settings } = parseArgs({
  options: {
    document: { type: 'string', default: join(process.env.OPTABLE_SHARED ?? '../shared', 'data/webnn/index.bs') },
    rounds: { type: 'string', default: '5' },
    edits: { type: 'string', default: '1000' },
    scale: { type: 'string', default: '10' },
    node: { type: 'string', default: process.execPath },
    only: { type: 'string' },
  },
});
const scale = Number(settings.scale);

/** Each kind of edit in the language server is measured relative to a cold check of the same source. */
const EDITS = {
  edits: { name: 'An edit to a step of `spec/`', of: 'spec', places: (i) => placesInFolder(i.spec()) },
  'document-edits': { name: 'The same in the document', of: 'document', places: (i) => placesInDocument(i.document()) },
  'enum-edits': { name: 'An edit to an enum', of: 'document', places: (i) => enumsInDocument(i.document()) },
};
const EDIT_TIME = 0.125;
const SERVER_GROWTH = 1.25;

/** Formats a figure, in bold if it is above its limit. */
function held(value, digits, limit = Infinity) {
  if (value <= limit) return value.toFixed(digits);
  process.exitCode = 1;
  return `**${value.toFixed(digits)}**`;
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

const all = [...Object.keys(JOBS), ...Object.keys(EDITS)];
const names = settings.only?.split(',') ?? all;
const unknown = names.find((name) => !all.includes(name));
if (unknown !== undefined) throw new Error(`There is no job "${unknown}". The jobs are ${all.join(', ')}.`);
const needed = new Set(names.flatMap((name) => [name, (JOBS[name] ?? EDITS[name]).of]));
const jobs = Object.keys(JOBS).flatMap((name) => (needed.has(name) ? JOBS[name] : []));

const scratch = mkdtempSync(join(tmpdir(), 'optable-bench-'));
try {
  const [usual, large] = [1, scale].map((times) => inputsIn(scratch, settings.document, times));
  const start = { args: () => ['-e', '0'], turns: 9 };
  const results = measure(settings.node, [start, ...jobs], usual, Number(settings.rounds));
  const version = String(execFileSync(settings.node, ['--version'])).trim();
  console.log(`Node ${version} on ${cpus().length} cores of ${cpus()[0]?.model}.`);
  console.log(`\`node -e 0\` takes ${results.get(start).ms.toFixed(1)} ms.\n`);
  printRow('Job', 'ms', 'Ratio', 'MiB', 'Target', `Time and memory at ${scale} times the size`);
  printRow(...Array(6).fill('---'));
  for (const job of jobs) {
    const { ms, mib } = results.get(job);
    const ratio = held(ms / results.get(JOBS[job.of] ?? start).ms, 1, job.time);
    const target = [job.time, job.mib && `${job.mib} MiB`].filter(Boolean).join(', ');
    const scaled = scale > 1 && runJob(settings.node, job, large, true);
    const growth = scaled ? [scaled.ms / ms, scaled.mib / mib].map((factor) => held(factor, 1, 1.1 * scale)) : [];
    printRow(job.name, Math.round(ms), ratio, held(mib, 0, job.mib), target, growth.join(', '));
  }
  for (const { name, of, places } of names.flatMap((each) => EDITS[each] ?? [])) {
    const edit = (inputs, count) => measureEditing([settings.node, BIN], places(inputs), count);
    const { times, early, late } = await edit(usual, Number(settings.edits));
    const ms = median(times);
    const memory = `${Math.round(late.resident)} (${held(late.resident / early.resident, 2, SERVER_GROWTH)})`;
    const scaled = scale > 1 && (await edit(large, 20));
    const factors = scaled ? [median(scaled.times) / ms, scaled.late.resident / late.resident] : [];
    const growth = factors.map((factor) => held(factor, 1, 1.1 * scale)).join(', ');
    printRow(name, Math.round(ms), held(ms / results.get(JOBS[of]).ms, 3, EDIT_TIME), memory, EDIT_TIME, growth);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
