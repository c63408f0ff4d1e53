import { UsageError } from './base/errors.js';
import type {
  Answer,
  AnyDimension,
  CallData,
  CheckOptions,
  CheckResult,
  FindingData,
  Format,
  NamedAnswer,
  PathLike,
  RenderOptions,
  RenderPart,
  WithUrls,
} from './base/public-data.js';
import { FindingError } from './findings/finding.js';
import { checkLoaded } from './host/check-source.js';
import { DEFAULT_SOURCE, loadSource } from './host/load-source.js';
import { checkedOptions, checkedValue } from './host/options.js';
import { parseNamedType as parse } from './language/parse-result.js';
import { outcomeToJson } from './model/call.js';
import { stopsWriting } from './model/report.js';
import { type Specification, withoutBroken } from './model/specification.js';
import { TensorType } from './model/tensor-type.js';
import { inferData, inferText } from './workspace/infer.js';
import { checkedToJson, findingToJson } from './workspace/report-json.js';

export type { Answer, AnyDimension, CheckOptions, CheckResult, Format, NamedAnswer, RenderOptions, RenderPart };
export { type CallData as Call, type FindingData as Finding, TensorType };

/** A definitions folder or a Bikeshed document, as it was when `load` read it. */
export interface Source {
  readonly kind: 'definitions' | 'document';
  /** The operators that were read well enough to run. */
  readonly operators: readonly string[];
  /** The findings from reading the source, before any proof. `check` reports these too. */
  readonly findings: readonly FindingData[];
}

export interface RenderResult {
  /** The text of each output, by its path in an output folder. Absent when an error stopped rendering. */
  readonly files?: Readonly<Record<string, string>>;
  readonly findings: readonly FindingData[];
}

/** The model of each source is kept here, hidden from callers, so that it can change between releases. */
const specifications = new WeakMap<Source, Specification>();

function specificationOf(source: Source): Specification {
  const spec = specifications.get(source);
  if (!spec) throw new UsageError('The first argument must be a source. Get one with `await load(path)`.');
  return spec;
}

/** Reads a source. Faults in its text become findings; only a file that can't be read rejects the promise. */
export async function load(path: PathLike = DEFAULT_SOURCE): Promise<Source> {
  const spec = await loadSource(checkedValue('path', path, 'path'));
  const operators = [...withoutBroken(spec).operators.keys()];
  const source = { kind: spec.kind, operators, findings: spec.findings.map(findingToJson) };
  specifications.set(source, spec);
  return source;
}

/** Tests every table against its operator's steps. Gives what `optable check --reporter json` prints. */
export async function check(
  source: Source,
  options: WithUrls<CheckOptions, 'against' | 'support' | 'baseline'> = {},
): Promise<CheckResult> {
  const spec = specificationOf(source);
  const settings = checkedOptions<CheckOptions>(options, {
    ops: 'names',
    maxRank: 'number',
    hints: 'flag',
    spelling: 'flag',
    against: 'path',
    support: 'path',
    baseline: 'path',
  });
  return checkedToJson(await checkLoaded(spec, settings));
}

/** Checks, then renders. It writes no file. */
export async function render(
  source: Source,
  options: WithUrls<RenderOptions, 'templates' | 'baseline'> = {},
): Promise<RenderResult> {
  const kinds = { formats: 'list', parts: 'list', templates: 'path', baseline: 'path' } as const;
  const { baseline, ...settings } = checkedOptions<RenderOptions>(options, kinds);
  const checked = await checkLoaded(specificationOf(source), { baseline });
  const findings = checked.findings.map(findingToJson);
  if (checked.findings.some((finding) => stopsWriting(checked.spec, finding))) return { findings };
  const { renderChecked } = await import('./host/render-source.js');
  try {
    return { files: Object.fromEntries(await renderChecked(checked, settings)), findings };
  } catch (error) {
    if (!(error instanceof FindingError)) throw error;
    return { findings: [...findings, findingToJson(error.finding)] };
  }
}

/** Like `TensorType.parse`, but a dimension may be a name or an expression, as in `float32[batch,3,h + 1]`. */
export function parseNamedType(text: string): TensorType<number | string> {
  return parse(text);
}

/** Gives a call's outputs, or why it has none. A string is a call in call notation. */
export function infer(source: Source, call: string | CallData): Answer<TensorType>;
/** This overload is for named dimensions, bigints and ranges. With a call in a string, write `infer<string>(…)`. */
export function infer<Name extends string | bigint>(
  source: Source,
  call: string | CallData<number | Name>,
): NamedAnswer<TensorType<AnyDimension>>;
export function infer(source: Source, call: unknown): NamedAnswer<TensorType<AnyDimension>> {
  const spec = specificationOf(source);
  const answer = outcomeToJson(typeof call === 'string' ? inferText(spec, call) : inferData(spec, call));
  if (!('outputs' in answer)) return answer;
  return { ...answer, outputs: answer.outputs.map(({ dataType, shape }) => new TensorType(dataType, shape)) };
}
