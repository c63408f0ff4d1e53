import type { OnProgress } from '../../base/progress.js';
import { vectorsOf } from '../../engine/vectors/vectors.js';
import { callToJson, tensorToJson } from '../../model/call.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import type { Specification } from '../../model/specification.js';

/** Test vectors as JSON Lines, with how much of the steps they cover. */
export function vectorLines(
  spec: Specification,
  onProgress: OnProgress | undefined,
): { lines: string[] } & Omit<ReturnType<typeof vectorsOf>, 'vectors'> {
  const { vectors, ...coverage } = vectorsOf(spec, boundsFor(DEFAULT_MAX_RANK), onProgress);
  const lines = vectors.map(({ call, outcome }) => {
    const expect = outcome.kind === 'accepted' ? outcome.outputs.map(tensorToJson) : 'error';
    return JSON.stringify({ ...callToJson(call), expect });
  });
  return { lines, ...coverage };
}
