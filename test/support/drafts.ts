import { printExactJson } from '../../src/base/exact-json.js';
import { runCall } from '../../src/engine/run/run-call.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { outcomeToJson } from '../../src/model/call.js';
import { printCall } from '../../src/model/print.js';
import { boundsFor } from '../../src/model/report.js';
import { readDocument } from '../../src/workspace/document.js';
import { draft } from '../../src/workspace/draft.js';
import { bruteForce } from '../engine/prove/brute-force.js';
import { randomFrom } from './random.js';
import { randomDefinition } from './random-definitions.js';

const defaultTemplates = loadTemplates();

/** Without `ops`, the whole document. */
export const draftFrom = (spec, ops?, templates = defaultTemplates) => draft(spec, { ops, templates, defaultTemplates });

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
