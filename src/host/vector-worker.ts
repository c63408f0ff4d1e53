// The entry point of a worker that vector-threads.ts starts.
import { workerData } from 'node:worker_threads';
import { firstOfEach } from '../base/collections.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { selectCalls } from '../engine/vectors/vectors.js';
import { Disk } from './disk.js';
import { loadSource } from './load-source.js';
import type { Share } from './vector-threads.js';

const { source, texts, bounds, index, workers, port } = workerData as Share;

loadSource(source, { disk: new Disk(texts) }).then((spec) => {
  const operators = firstOfEach([...spec.operators.values()].filter(isRunnable), 'algorithm').reverse();
  for (const operator of operators.filter((_, at) => at % workers === index))
    port.postMessage({ op: operator.name, selection: selectCalls(spec, operator, bounds) });
});
