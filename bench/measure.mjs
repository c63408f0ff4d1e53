import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// Extra certificates slow every start of Node, which would flatter each ratio.
const { NODE_EXTRA_CA_CERTS: _, ...others } = process.env;
export const env = others;
const PEAK_MEMORY = fileURLToPath(new URL('peak-memory.cjs', import.meta.url));

function run({ node, args, input, status = 0, prepare }, nodeFlags = []) {
  prepare?.();
  const stdin = input ? openSync(input) : 'ignore';
  const start = performance.now();
  const result = spawnSync(node ?? process.execPath, [...nodeFlags, ...args], {
    env,
    stdio: [stdin, 'ignore', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - start;
  if (input) closeSync(stdin);
  if (![status].flat().includes(result.status))
    throw new Error(`${args.join(' ')} ended with status ${result.status}:\n${result.stderr}`);
  return { ms, report: String(result.output[3]) };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Gives each job's median time and its peak memory. The jobs take turns, so that a busy moment slows them all alike.
 * Memory comes from a first, untimed round.
 */
export function measure(jobs, rounds) {
  const results = new Map(
    jobs.map((job) => [job, { mib: run(job, ['--require', PEAK_MEMORY]).report / 1024, times: [] }]),
  );
  for (let round = 0; round < rounds; round++) {
    for (const job of jobs) {
      for (let turn = 0; turn < (job.turns ?? 1); turn++) results.get(job).times.push(run(job).ms);
    }
  }
  return new Map([...results].map(([job, { mib, times }]) => [job, { mib, ms: median(times) }]));
}
