// Finds where a fault in a document's JavaScript is, and whether an operator that the code calls may be to blame.
import { covers, type Span, spanAt } from '../../base/source.js';
import type { Answered, Fault } from '../../engine/code/session.js';
import type { Finding, Related } from '../../findings/finding.js';
import { type Call, tensorsIn } from '../../model/call.js';
import type { CodeBlock } from '../../model/code.js';
import type { Specification } from '../../model/specification.js';

export interface CodeContext {
  readonly document: Specification;
  /** The block that was run, and then its helpers. */
  readonly blocks: readonly CodeBlock[];
  /** Gives the findings about the table and the steps that answer an operator's calls. */
  findingsOf(op: string): readonly Finding[];
}

/** These rules show that an operator's outputs may not be the intended ones. */
const WRONG_OUTPUTS = ['unused-argument', 'output-rank', 'output-type', 'output-count', 'doc-result', 'code-example'];
/** A finding shows at most this many frames of a stack, which recursion makes long. */
const MAX_FRAMES = 3;

export function spanIn({ span }: CodeBlock, start: number, end: number): Span {
  return spanAt(span.file, span.start + start, span.start + end);
}

/** Converts a stack trace to places, innermost first. `word` is the name that the innermost frame uses. */
export function placesOf(stack: string, word: string | undefined, blocks: readonly CodeBlock[]): Span[] {
  const frames = [...stack.matchAll(/[( ](\d+):(\d+):(\d+)\)?$/gm)].slice(0, MAX_FRAMES);
  return frames.flatMap((frame, depth) => {
    const [index = 0, line = 0, column = 0] = frame.slice(1).map(Number);
    const block = blocks[index];
    if (!block || line < 2) return [];
    const { bare, text } = block;
    // The block starts on the script's second line, and an unclosed bracket is noticed only after its last.
    const lineStart = text.split('\n', Math.max(0, line - 2)).reduce((sum, { length }) => sum + length + 1, 0);
    const at = Math.min(lineStart + column - 1, text.trimEnd().length - 1);
    // QuickJS points at a call's parenthesis, or at the `return` that the call is in.
    const name = bare[at] === '(' ? (/[\w$]{0,99}\s*$/.exec(bare.slice(Math.max(0, at - 99), at))?.[0] ?? '') : '';
    const ahead = depth === 0 && word && !name ? (bare.slice(at).split(';', 1)[0]?.indexOf(word) ?? -1) : -1;
    const start = at - name.length + Math.max(0, ahead);
    return spanIn(block, start, start + (/^\.?[\w$]+/.exec(bare.slice(start))?.[0].length ?? 1));
  });
}

type Cause = { readonly op: string; readonly finding: Finding };
type Described = { readonly span?: Span; readonly message: string; readonly related: Related[] };

/** Words a fault as a sentence about `subject`, followed by its likely cause, and lists the places that led to it. */
export function describeFault(subject: string, fault: Fault, blocks: readonly CodeBlock[], cause?: Cause): Described {
  const { stack, word, culprit, nullOption, sources = [], step } = fault;
  const [span, ...callers] = placesOf(stack, word, blocks);
  const callPlaces = ({ stack, call }: Answered): Span[] => placesOf(stack, call.op, blocks);
  const related: Related[] = cause ? [{ span: cause.finding.span, message: `likely cause, in ${cause.op}` }] : [];
  /** Adds the last place before `use` at which the pattern's group is written. */
  const addLiteral = (use: Span | undefined, pattern: string, message: string): void => {
    const block = blocks.find((each) => use && covers(each.span, use));
    if (!use || !block) return;
    const matches = block.text.slice(0, use.start - block.span.start).matchAll(new RegExp(pattern, 'dg'));
    const [start, end] = [...matches].at(-1)?.indices?.[1] ?? [];
    if (start && end) related.push({ span: spanIn(block, start, end), message });
  };
  if (nullOption) addLiteral(span, `\\.${nullOption}\\s*\\?[^;]*?\\b(null)\\b`, 'null is written here');
  const { dataType } = culprit ?? {};
  const behindCulprit = callsBehind({ sources: sources.slice(0, 1) });
  const first = behindCulprit.find((each) => each.sources.length === 0 && each.outputs[0]?.dataType === dataType);
  const quotedType = `['"](${dataType?.replace(/\W/g, '.')})['"]`;
  if (first && dataType) addLiteral(callPlaces(first)[0], quotedType, 'the data type is written here');
  const made = culprit && sources[0] && callPlaces(sources[0]).at(-1);
  if (made) related.push({ span: made, message: `${culprit.name} is made here` });
  related.push(...callers.map((place) => ({ span: place, message: 'called from' })));
  if (step) related.push({ span: step, message: 'steps' });
  const blame = cause && ` The likely cause is in ${cause.op}, which has a finding of its own (${cause.finding.rule}).`;
  return { span, message: `${subject} ${fault.text.replace(/[^.?]$/, '$&.')}${blame ?? ''}`, related };
}

/** Lists the calls that a fault depends on, nearest first. */
export function callsBehind({ sources = [] }: Pick<Fault, 'sources'>): Answered[] {
  const all = new Set(sources);
  for (const answered of all) for (const source of answered.sources) all.add(source);
  return [...all];
}

/** An unused data type can't matter if the outputs have that type, nor a permutation if all the sizes are equal. */
function mayAffect({ rule, operand = '' }: Finding, { call, outputs }: Pick<Answered, 'call' | 'outputs'>): boolean {
  if (rule !== 'unused-argument') return WRONG_OUTPUTS.includes(rule);
  const value = call.args.get(operand);
  if (typeof value === 'string') return outputs[0]?.dataType !== value;
  return new Set(tensorsIn([...call.args.values()]).flatMap(({ shape }) => shape)).size > 1;
}

/** Finds an operator's own finding that would explain the fault. `emulated` is the call that the code stands in for. */
export function likelyCause(fault: Fault, { findingsOf }: CodeContext, emulated?: Call): Cause | undefined {
  const { kind, word = '', step, sources } = fault;
  const rejects = ({ rule, span, severity }: Finding): boolean =>
    rule === 'never-accepted' || (severity === 'error' && step !== undefined && covers(step, span));
  const own = kind === 'rejected' ? findingsOf(word).find(rejects) : undefined;
  if (own) return { op: word, finding: own };
  // Where the result differs, the emulated operator's own steps may be the wrong ones.
  const itself = emulated && kind === 'result' && sources ? [{ call: emulated, outputs: [] }] : [];
  for (const answered of [...callsBehind(fault), ...itself]) {
    const finding = findingsOf(answered.call.op).find((each) => mayAffect(each, answered));
    if (finding) return { op: answered.call.op, finding };
  }
  return undefined;
}
