import type { Root } from 'mdast';
import type { Answer, Call, CheckOptions, CheckResult, Finding, Format } from 'optable';
import type { RenderOptions, RenderResult, Source } from 'optable';
import { check, infer, load, render, TensorType } from 'optable';
import remarkOptable, { type Options } from 'optable/remark';
import { VFile } from 'vfile';

// A program may build values of the exported types, as a mock or a cache does.
const call: Call = { op: 'first', args: { inputs: [new TensorType('int32', [2])], masked: true } };
const place = { file: 'a.yaml', line: 1, column: 1 };
const finding: Finding = { ...place, endLine: 1, endColumn: 2, rule: 'own-rule', severity: 'hint', message: '', ops: [] };
const detailed: Finding = { ...finding, operand: 'a', call, related: [{ ...place, message: '' }] };
export const builtResult: CheckResult = {
  findings: [finding, detailed],
  ops: { total: 0, passed: 0, failed: 0, undecided: 0, unread: 0 },
  operators: [],
  steps: { total: 0, read: 0, ignored: 0 },
  bounds: { rank: 6, listLength: 12, variadicOperands: 4, outputs: 12 },
  baselined: 0,
};
export const builtSource: Source = { kind: 'document', operators: [], findings: [finding] };
export const builtRender: RenderResult = { findings: [finding] };
export const builtAnswer: Answer = { outputs: [{ dataType: 'int32', shape: [1] }] };

// It may also rely on a union being whole, and on what a value holds.
export const SUFFIXES: Record<Format, string> = { html: 'html', bikeshed: 'bs', markdown: 'md', json: 'json' };
export const LEVELS: Record<Finding['severity'], number> = { error: 2, warning: 1, hint: 0 };
export const KINDS: Record<Source['kind'], string> = { definitions: 'folder', document: 'file' };

function describe(answer: Answer<TensorType>): string {
  if ('outputs' in answer) {
    const sizes: number[] = answer.outputs.flatMap(({ shape }) => shape);
    return `${answer.outputs.join(' ')} ${sizes.length}`;
  }
  if ('rejected' in answer) return answer.rejected;
  if ('fault' in answer) return answer.fault;
  if ('undecided' in answer) return answer.undecided;
  return answer.invalid && 'invalid';
}

const source: Source = await load();
const checkOptions: CheckOptions = { ops: ['choose'], maxRank: 3, hints: true, spelling: false };
const result: CheckResult = await check(source, checkOptions);
const renderOptions: RenderOptions = { formats: ['markdown'], templates: 'templates', baseline: 'baseline.json' };
const rendered: RenderResult = await render(source, renderOptions);

const pluginOptions: Options = { spec: 'spec', baseline: 'baseline.json', templates: 'templates', spelling: false };
const tree: Root = { type: 'root', children: [{ type: 'code', lang: 'optable', value: 'foldMax' }] };
await remarkOptable(pluginOptions)(tree, new VFile());

const tensor = TensorType.parse('float32[4,3]');
const count: bigint = tensor.elementCount;
export const rebuilt: TensorType = new TensorType(tensor.dataType, tensor.shape);
export const sizes: readonly number[] = rebuilt.shape;

console.log(
  JSON.stringify({
    operators: [...source.operators].sort(),
    findings: result.findings.map(({ rule, line, call }) => [rule, line, call?.op]),
    baselined: (await check(source, { baseline: 'baseline.json' })).baselined,
    against: (await check(await load('imported'), { against: 'index.bs' })).ops.total,
    stopped: (await render(source)).files === undefined,
    files: Object.keys(rendered.files ?? {}).sort(),
    answers: [call, 'foldSum(float32[4,3], axis=1)', 'foldSum(float32[4], axis=1)', 'none()'].map((each) =>
      describe(infer(source, each)),
    ),
    tensor: [tensor.dataType, tensor.rank, Number(count), String(TensorType.scalar('uint8'))],
    table: /id=\\"(.*?)\\"/.exec(JSON.stringify(tree))?.[1],
  }),
);
