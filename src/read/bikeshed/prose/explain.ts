// Explains, for an editor's hover, how one place in an algorithm was read. It translates that algorithm again with a
// listener, so an ordinary check need not store anything for hovers.
import { covers, type Span, spanAt } from '../../../base/source.js';
import { spanOver, type Token } from '../../../english/tokens.js';
import { type Explanation, type Note, printSteps, touches } from '../../../model/explanation.js';
import { isUnreadValue } from '../../../model/rewrite.js';
import type { Operator } from '../../../model/specification.js';
import { expressionsOf, type Step, substepsOf } from '../../../model/steps.js';
import { describeInProse, typeOfParameter } from '../../../model/types.js';
import type { Declared } from '../declared.js';
import { Library } from './library.js';
import type { Definition } from './parse/find-definitions.js';
import { matchMethods } from './read-prose.js';
import { ReadingLog } from './reading-log.js';
import { parameterNamed } from './resolve/typed.js';
import { isDeclared, type Variable } from './resolve/variables.js';
import { translateMethod } from './translate/method.js';
import type { Scope } from './translate/scope.js';

const GRAPH_STEP = 'A graph step: it is checked with the graph, and decides no shape.';

/** How an algorithm was translated for one operator. */
interface Reading {
  readonly operator: Operator;
  /** These are the variables after the hovered sentence, or at the algorithm's end if there is no such sentence. */
  readonly variables: ReadonlyMap<string, Variable>;
  /** This is the hovered sentence, and `note` says how it was read. */
  readonly span?: Span;
  readonly note?: Note;
}

/** Whether a graph step lies in `span`. Values are searched too, because a call holds the steps of its algorithm. */
function hasGraphStep(node: unknown, span: Span): boolean {
  if (typeof node !== 'object' || node === null) return false;
  const { span: own, ...parts } = node as { span?: Span };
  const isHere = own && covers(span, own) && !('uses' in parts);
  return isHere || Object.values(parts).some((part) => hasGraphStep(part, span));
}

/** Says what a sentence became in the step tree, if anything. `others` are the sentences before it and under it. */
function noteOn(scope: Scope, item: Span, steps: readonly Step[], others: Span[], whose: string): Note | undefined {
  const isOwn = (step: Step): boolean => !others.some((other) => covers(other, step.span));
  const stops = (step: Step): boolean =>
    isOwn(step) && (step.kind === 'unread' || expressionsOf(step).some(isUnreadValue) || substepsOf(step).some(stops));
  const { log } = scope.translation;
  const isUnread = log.steps.some(({ status, span }) => status === 'unread' && span.start === item.start);
  const cause = isUnread ? 'was not read' : 'has a fault, or rests on one';
  if (steps.some(stops)) return { text: `This step ${cause}, so the calls that reach it are not checked.` };
  if (scope.block.underUnread) return { text: 'This step is not run, as it stands under one that could not be.' };
  return steps.some(isOwn) ? { text: `Read as${whose}:`, code: printSteps(steps, isOwn) } : undefined;
}

/** Translates the algorithm `at` for the first operator that uses it. */
function readingOf(library: Library, at: Definition, offset: number): Reading | undefined {
  for (const [operator, method] of matchMethods(library, new ReadingLog())) {
    if (at.form === 'method' && method !== at) continue;
    const whose = at.form === 'method' ? '' : `, for ${operator.name}()`;
    const others: Span[] = [];
    let found: Reading | undefined;
    const reader = { operator, library, log: new ReadingLog() };
    const { graph } = translateMethod(reader, method, (scope, { tokens, item }, steps) => {
      if (scope.definition !== at || found?.span) return;
      const span = tokens.length > 0 ? spanOver(tokens) : item;
      const { byName } = scope.variables;
      if (touches(span, offset)) {
        const variables = new Map([...byName].map(([name, variable]) => [name, { ...variable }]));
        found = { operator, variables, span, note: noteOn(scope, item, steps, others, whose) };
      } else found = { operator, variables: byName };
      others.push(span);
    });
    if (!found) continue;
    if (!found.span || found.note) return found;
    const noEffect = `Read as having no effect of its own on shapes or data types${whose}.`;
    return { ...found, note: { text: hasGraphStep(graph, found.span) ? GRAPH_STEP : noEffect } };
  }
  return undefined;
}

function explainVariable(token: Token, at: Definition, library: Library, reading?: Reading): Explanation {
  const { text: name, span } = token;
  const variable = reading?.variables.get(name);
  const formal = library.formalsOf(at).find((each) => each.name === name);
  if (variable && isDeclared(variable)) {
    const { origin, value, declared } = variable;
    const role = origin === 'step' ? 'variable' : at.form === 'method' ? 'argument' : 'parameter';
    const definition = declared && declared.span.start <= span.start ? declared.span : variable.span;
    return { span, definition, notes: [{ text: `The ${role} ${name} is ${describeInProse(value.type)}.` }] };
  }
  if (!formal) return { span, notes: reading ? [{ text: `No step that was read declares ${name}.` }] : [] };
  const text = `The parameter ${name} is ${describeInProse(formal.type)}.`;
  return { span, definition: formal.span, notes: [{ text }] };
}

function explainName(token: Token, at: Definition, library: Library, reading?: Reading): Explanation | undefined {
  const { word, text, span, target = '' } = token;
  if (word === '<variable>') return explainVariable(token, at, library, reading);
  if (word === '<member>') {
    const option = reading && parameterNamed(reading.operator, text, 'option');
    if (!option) return undefined;
    const kind = describeInProse(typeOfParameter(option.type, library.input.api.dataTypes));
    return { span, definition: option.span, notes: [{ text: `The option ${text} is ${kind}.` }] };
  }
  if (!word.startsWith('<') || word === '<string>' || word === '<link>') return undefined;
  // All links to algorithms are `<algorithm>` tokens, so that word does not identify a definition.
  const named = word === '<algorithm>' ? undefined : library.definitionOfWord(word.replace('<cannot-', '<can-'));
  const definition = library.terms.get(target) ?? named;
  return definition && { span, definition: definition.span, notes: [] };
}

export function explainProse(declared: Declared, offset: number): Explanation | undefined {
  const library = new Library(declared);
  const extentOf = ({ span, header, body }: Definition): Span =>
    spanAt(body.file, Math.min(span.start, header.start), body.end);
  const inOrder = [...library.methods, ...library.definitions].sort((a, b) => a.span.start - b.span.start);
  const at = inOrder.findLast((definition) => touches(extentOf(definition), offset));
  if (!at) return undefined;

  const hasSteps = at.form === 'method' || at.form === 'steps';
  const reading = hasSteps ? readingOf(library, at, offset) : undefined;
  const tokens = library.tokens(extentOf(at)).filter(({ span }) => touches(span, offset));
  const name = tokens.flatMap((token) => explainName(token, at, library, reading) ?? []).at(-1);
  const text = "No operator's shapes or data types rest on these steps, as far as its own were read.";
  const note = !reading && hasSteps && tokens.length > 0 ? { text } : reading?.note;
  const notes = [...(name?.notes ?? []), ...(note ? [note] : [])];
  const span = name?.span ?? reading?.span ?? tokens[0]?.span;
  return span && { span, definition: name?.definition, notes };
}
