import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from 'vitest';
import { printExactJson } from '../../src/base/exact-json.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { outcomeToJson } from '../../src/model/call.js';
import { printCall } from '../../src/model/print.js';
import { boundsFor } from '../../src/model/report.js';
import { readDocument } from '../../src/workspace/document.js';
import { draft } from '../../src/writers/draft.js';
import { bruteForce } from '../engine/prove/brute-force.js';
import { project } from './cli.js';
import { randomFrom } from './random.js';
import { randomDefinition } from './random-definitions.js';

const defaultTemplates = loadTemplates();

/** Without `ops`, the whole document. */
export const draftFrom = (spec, ops?, templates = defaultTemplates) =>
  draft(spec, { ops, templates, defaultTemplates });

const answer = (outcome) => printExactJson(outcomeToJson(outcome).outputs ?? outcome.kind);

/** Drafts random definitions, reads each draft, and runs the same calls on both. A call that faults in the definition has no answer to keep. */
export function roundTrips(count, callsEach) {
  const counts = { accepted: 0, rejected: 0 };
  const failures = [];
  for (let seed = 0; seed < count; seed++) {
    const random = randomFrom(seed);
    const { spec, operator, seeds, text } = randomDefinition(random);
    const fail = (what) => failures.push(`Seed ${seed}: ${what}\n${text}`);
    const drafted = draftFrom(spec);
    if (!drafted.text) {
      fail(drafted.findings[0].message);
      continue;
    }
    const document = readDocument({ path: 'draft.bs', text: drafted.text });
    // A random definition may hold a step that never runs.
    const finding = document.findings.find(({ rule }) => rule !== 'unreachable-step');
    if (finding) fail(`${finding.rule}: ${finding.message}`);
    for (const { call, audit } of bruteForce(spec, operator, boundsFor(4), seeds, callsEach, random)) {
      const { outcome } = audit;
      if (!(outcome.kind in counts) || /the limit of/.test(outcome.reason)) continue;
      counts[outcome.kind]++;
      const theirs = runCall(document, document.operators.get('f'), call);
      if (answer(theirs) === answer(outcome) || /the limit of/.test(theirs.reason)) continue;
      fail(`${printCall(call, operator, spec)} gives ${answer(theirs)} ${theirs.reason ?? ''}, not ${answer(outcome)}`);
      break;
    }
  }
  return { counts, failures };
}

/** A folder that holds the drafted document of `source`, as draft.bs. */
export function draftedDocument(source) {
  const folder = project();
  const { status, stdout, stderr } = folder.run('draft', '--document', '--spec', resolve(source));
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  folder.write('draft.bs', stdout);
  return folder;
}

export const NEW_OPERATOR = 'rankedSlice';

const NEW_DEFINITION = `op: ${NEW_OPERATOR}
summary: Takes the \`count\` highest elements of \`input\` along \`axis\`.
inputs:
  input: {types: floats, ranks: 1 to N, required: {types: floats, ranks: 1 to 5}}
  weights: {types: same as input, ranks: N, optional: true, required: {ranks: 0 to 5}, description: A factor for each element.}
attributes:
  count: {type: uint, description: How many elements to take.}
  axis: {type: uint, default: 0, description: The dimension to search along.}
  order: {type: [ascending, descending], default: descending, description: The order of the result.}
  margins: {type: list of uint, default: [0, 0], description: The elements to skip at each end.}
  threshold: {type: float, default: 0, description: The least element to take.}
outputs:
  outputs[0]: {types: same as input, ranks: same as input}
  outputs[1]: {types: int32, ranks: same as input}
steps: |
  require axis < input.rank
  require size(margins) == 2
  require cast(threshold, input.type) >= 0 or order == "ascending"
  require not given(weights) or broadcastsTo(weights.shape, input.shape)
  require 0 < count <= input.shape[axis] - sum(margins)
  let shape = withDimension(input.shape, axis, count)
  return [tensor(input.type, shape), tensor(int32, shape)]
`;

/** WebNN's document with the drafted section of an operator that it lacks. The definition goes in the folder's spec/. */
export function withNewOperator(folder, document) {
  folder.write('spec/optable.yaml', readFileSync('spec/optable.yaml', 'utf8'));
  folder.write('spec/new.yaml', NEW_DEFINITION);
  const { status, stdout, stderr } = folder.run('draft', NEW_OPERATOR);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return document.replace(/^### relu ###/m, (heading) => `${stdout}\n${heading}`);
}
