// Spreads the generation of vectors over the cores. The main thread takes the operators from the first on, and the
// workers from the last. It never waits for them, and does itself what they have not done, so only the time can vary.
import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { ratio } from '../base/number.js';
import type { SourceFile } from '../base/source.js';
import { type Selection, type Vectors, vectorsOf } from '../engine/vectors/vectors.js';
import type { Bounds } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { isList, Tensor, type Value } from '../model/value.js';
import { Disk, realPath } from './disk.js';
import { packagePath } from './files.js';

/** Each worker holds its own copy of the source, which takes about 100 MiB. */
const MAX_WORKERS = 3;

/** Keeps the texts that it reads, so that a worker reads the same even if a file is saved meanwhile. */
export class RecordingDisk extends Disk {
  readonly texts = new Map<string, string>();

  override read(path: string, limit?: number): SourceFile {
    const file = super.read(path, limit);
    this.texts.set(realPath(path), file.text);
    return file;
  }
}

export interface Job {
  readonly source: string;
  readonly texts: ReadonlyMap<string, string>;
  readonly bounds: Bounds;
}

/** A worker takes every `workers`th operator, starting at `index`, and posts its name and its selection to `port`. */
export interface Share extends Job {
  readonly index: number;
  readonly workers: number;
  readonly port: MessagePort;
}

/** A value that is posted to another thread loses its class. */
function restored(value: Value): Value {
  if (isList(value)) return value.map(restored);
  if (typeof value !== 'object') return value;
  if ('n' in value) return ratio(value.s * value.n, value.d);
  const { dataType, shape, value: elements } = value as Tensor;
  return new Tensor(dataType, restored(shape) as number[], { value: elements && restored(elements) });
}

export function received(selection: Selection): Selection {
  const calls = selection.calls.map(({ op, args }) => ({
    op,
    args: new Map([...args].map(([name, value]): [string, Value] => [name, restored(value)])),
  }));
  return { ...selection, calls };
}

export function startWorker(job: Job, index: number, workers: number): { inbox: MessagePort; worker: Worker } {
  const { port1: inbox, port2: port } = new MessageChannel();
  const workerData: Share = { ...job, index, workers, port };
  // A worker's usual stack is larger than the main thread's, and would allow values that are nested more deeply.
  const options = { workerData, transferList: [port], resourceLimits: { stackSizeMb: 1 } };
  return { inbox, worker: new Worker(packagePath('dist/vector-worker.cjs'), options) };
}

export function vectorsInThreads(spec: Specification, job: Job): Vectors {
  const workers = Math.min(MAX_WORKERS, availableParallelism() - 1);
  const threads = Array.from({ length: workers }, (_, index) => startWorker(job, index, workers));
  const posted = new Map<string, Selection>();
  try {
    return vectorsOf(spec, job.bounds, (op) => {
      for (const { inbox } of threads) {
        for (let got = receiveMessageOnPort(inbox); got; got = receiveMessageOnPort(inbox))
          posted.set(got.message.op, received(got.message.selection));
      }
      return posted.get(op);
    });
  } finally {
    // A worker that failed, as for lack of memory, has only left more to the main thread.
    for (const { worker } of threads) worker.on('error', () => {}).terminate();
  }
}
