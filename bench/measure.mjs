import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// Extra certificates slow every start of Node, which would flatter each ratio.
const { NODE_EXTRA_CA_CERTS: _, ...others } = process.env;
export const env = others;
const PEAK_MEMORY = fileURLToPath(new URL('peak-memory.cjs', import.meta.url));

/** Runs a job once as a whole process. Its memory is measured only if `withMemory`, as that slows a short job. */
export function runJob(node, job, inputs, withMemory) {
  const { args, input, cwd, status = 0, prepare } = job;
  const words = [...(withMemory ? ['--require', PEAK_MEMORY] : []), ...args(inputs)];
  prepare?.(inputs);
  const stdin = input ? openSync(input(inputs)) : 'ignore';
  const stdio = [stdin, 'ignore', 'pipe', 'pipe'];
  const start = performance.now();
  const result = spawnSync(node, words, { env, cwd: cwd?.(inputs), stdio, maxBuffer: 2 ** 28 });
  const ms = performance.now() - start;
  if (input) closeSync(stdin);
  if (![status].flat().includes(result.status))
    throw new Error(`${words.join(' ')} ended with status ${result.status}:\n${result.stderr}`);
  return { ms, mib: String(result.output[3]) / 1024 };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Gives each job's median time and its peak memory. The jobs take turns, so that a busy moment slows them all alike.
 * Memory comes from a first, untimed round.
 */
export function measure(node, jobs, inputs, rounds) {
  const results = new Map(jobs.map((job) => [job, { mib: runJob(node, job, inputs, true).mib, times: [] }]));
  for (let round = 0; round < rounds; round++) {
    for (const [job, { times }] of results) {
      for (let turn = 0; turn < (job.turns ?? 1); turn++) times.push(runJob(node, job, inputs).ms);
    }
  }
  return new Map([...results].map(([job, { mib, times }]) => [job, { mib, ms: median(times) }]));
}
