// Runs a document's JavaScript against the operators, and applies the rules about it.

import { remember } from '../base/collections.js';
import { printExactJson } from '../base/exact-json.js';
import { type Memo, MemoKey } from '../base/memo.js';
import { tracked } from '../base/progress.js';
import type { CodeCounts } from '../base/public-data.js';
import type { Environment, Sandbox } from '../engine/code/session.js';
import { runExample, type Trial, testEmulation } from '../engine/code/trials.js';
import type { Finding } from '../findings/finding.js';
import { type Code, type CodeBlock, withHelpers } from '../model/code.js';
import type { Report } from '../model/report.js';
import { type Operator, type Specification, universeOf } from '../model/specification.js';
import { codeExample, showsFragment } from '../rules/code-example.js';
import { emulation } from '../rules/emulation.js';
import { type CodeContext, callsBehind } from '../rules/shared/code-faults.js';
import { untestedEmulation } from '../rules/untested-emulation.js';
import { type CheckOptions, checkInSteps } from './check.js';

export interface CheckedCode {
  readonly findings: readonly Finding[];
  readonly counts: CodeCounts;
}

interface Kept {
  trials?: Trial[];
  /** The parts of each operator and method that the run asked for. */
  readonly used: Map<string, readonly unknown[]>;
}

type Work = (environment: Environment) => Trial[];
type CodeOptions = CheckOptions & { readonly sandbox: Sandbox; readonly report?: Report };

const TRIALS = new MemoKey<Kept>();

/** `document` has the code. `spec` is that document, or the definitions that link it, whose steps then answer calls. */
export async function checkCode(spec: Specification, options: CodeOptions, memo: Memo): Promise<CheckedCode> {
  const document = spec.linked ?? spec;
  const code = document.code as Code;
  const { path } = document.file;
  const { methods, ...others } = code.bindings;
  const bindings = memo.intern('bindings', path, { ...others, methodNames: [...methods.keys()] });
  const universe = universeOf(spec);
  const isChosen = (op: string): boolean => options.ops?.includes(op) ?? true;
  const operatorNamed = (op: string): Operator | undefined => {
    const operator = spec.operators.get(op) ?? document.operators.get(op);
    return operator?.broken ? { ...operator, algorithm: undefined } : operator;
  };
  const partsOf = (op: string): unknown[] => {
    const { algorithm, parameters, table } = operatorNamed(op) ?? {};
    return [algorithm, parameters, table, memo.intern('overloads', `${path} ${op}`, methods.get(op))];
  };

  const run = async (subject: string, blocks: CodeBlock[], work: Work): Promise<Trial[]> => {
    const isCurrent = ({ used }: Kept): boolean =>
      [...used].every(([op, parts]) => partsOf(op).every((part, at) => part === parts[at]));
    // The texts are the name, so that a result is found again wherever its blocks have moved.
    const name = JSON.stringify([path, subject, ...blocks.map(({ text }) => text)]);
    const kept = memo.get(TRIALS, name, [bindings, printExactJson(universe)], () => ({ used: new Map() }), isCurrent);
    if (kept.trials) return kept.trials;
    await options.pause?.();
    const method: Environment['method'] = (op) => {
      remember(kept.used, op, () => partsOf(op));
      return { overloads: methods.get(op) ?? [], operator: operatorNamed(op) };
    };
    kept.trials = await options.sandbox((connect) => work({ connect, universe, bindings, blocks, method }));
    return kept.trials;
  };

  const ownFindings = new Map<string, readonly Finding[]>();
  /** A fault in a document's steps explains nothing where a definition's steps answer. */
  const findingsOf: CodeContext['findingsOf'] = (op) =>
    remember(ownFindings, op, () => {
      const form = operatorNamed(op)?.algorithm?.form;
      const isAnswering = ({ span, inDocument }: Finding): boolean =>
        form === 'prose' || (!inDocument && span.file !== document.file);
      if (!form) return [];
      // An operator that the report lacks is checked only now, when it is suspected.
      let known = options.report?.operators.some((each) => each.op === op) ? options.report : undefined;
      const steps = checkInSteps(spec, { ops: [op], maxRank: options.maxRank }, memo);
      while (!known) known = steps.next().value ?? undefined;
      return known.findings.filter((finding) => finding.ops.includes(op) && isAnswering(finding));
    });

  const counts = { emulations: 0, calls: 0, examples: 0, notRun: 0 };
  const used = new Set<CodeBlock>();
  const tested = [];
  for (const block of tracked('Running code', code.blocks)) {
    for (const each of block.emulations.filter(({ op }) => isChosen(op))) {
      const blocks = withHelpers(block, code);
      const subject = `${each.op} ${each.scope.words} ${each.scope.isRead}`;
      const trials = each.obstacle ? [] : await run(subject, blocks, (within) => testEmulation(each, within));
      const calls = trials.filter(({ call }) => call).length;
      tested.push({ each, blocks, trials });
      counts.emulations += Number(calls > 0);
      counts.calls += calls;
      if (calls > 0) for (const one of blocks) used.add(one);
    }
  }

  // The examples of an operator that a failed emulation calls may show that the operator is to blame.
  const faults = tested.flatMap(({ trials }) => trials.flatMap((trial) => trial.faults));
  const suspects = new Set(faults.flatMap(callsBehind).map(({ call }) => call.op));
  const isCounted = ({ emulations, ops }: CodeBlock): boolean =>
    !options.ops || (emulations.length > 0 ? emulations.map(({ op }) => op) : ops).some(isChosen);
  const inExamples: Finding[] = [];
  for (const block of tracked('Running code', code.blocks)) {
    const isEvidence = block.shapeComments.length > 0 && block.ops.some((op) => suspects.has(op));
    if (block.emulations.length > 0 || block.builders.length === 0) continue;
    if (!isCounted(block) && !isEvidence && block.ops.length > 0) continue;
    const blocks = withHelpers(block, code);
    const [trial] = (await run('', blocks, (within) => runExample(block, within))) as [Trial];
    inExamples.push(...codeExample(trial, { document, blocks, findingsOf }));
    const isFragment = trial.faults.some((fault) => fault.kind === 'syntax' || showsFragment(fault, block));
    if (isFragment || !isCounted(block) || (!trial.answered?.length && trial.faults.length === 0)) continue;
    counts.examples++;
    for (const one of blocks) used.add(one);
  }

  const withExamples = (op: string): Finding[] =>
    findingsOf(op).concat(inExamples.filter(({ call }) => call?.op === op));
  const findings = tested.flatMap(({ each, blocks, trials }) => [
    ...emulation(each, trials, { document, blocks, findingsOf: withExamples }),
    ...untestedEmulation(each, trials),
  ]);
  findings.push(...inExamples.filter(({ ops }) => ops.length === 0 || ops.some(isChosen)));
  counts.notRun = code.blocks.filter((block) => isCounted(block) && !used.has(block)).length;
  return { findings, counts };
}
