// Explains, for an editor's hover, how one place in an algorithm was read. It translates that algorithm again with a
// listener, so an ordinary check need not store anything for hovers.
import { covers, type Span, spanAt } from '../../../base/source.js';
import { joined, type Token } from '../../../english/tokens.js';
import { type Explanation, type Note, printSteps, touches } from '../../../model/explanation.js';
import type { GraphStep } from '../../../model/graph.js';
import { isUnreadValue } from '../../../model/rewrite.js';
import type { Operator } from '../../../model/specification.js';
import { expressionsOf, type Step, substepsOf } from '../../../model/steps.js';
import { describeInProse, typeOfParameter } from '../../../model/types.js';
import type { Declared } from '../declared.js';
import { Library } from './library.js';
import { matchMethods } from './methods.js';
import type { Definition } from './parse/find-definitions.js';
import { ReadingLog } from './reading-log.js';
import { parameterNamed } from './resolve/typed.js';
import { isDeclared, type Variable } from './resolve/variables.js';
import { translateMethod } from './translate/method.js';

interface Sentence {
  readonly span: Span;
  readonly steps: readonly Step[];
  /** These are the sentences that were translated before this one ended. They include its substeps. */
  readonly others: readonly Span[];
  readonly isUnread: boolean;
  readonly underUnread: boolean;
}

/** How an algorithm was translated for one operator. */
interface Reading {
  readonly operator: Operator;
  readonly graph: readonly GraphStep[];
  /** These are the variables after the hovered sentence, or at the algorithm's end if there is no such sentence. */
  readonly variables: ReadonlyMap<string, Variable>;
  readonly sentence?: Sentence;
}

/** Translates the algorithm `at` for the first operator that uses it. */
function readingOf(library: Library, at: Definition, offset: number): Reading | undefined {
  for (const [operator, method] of matchMethods(library, new ReadingLog())) {
    if (at.form === 'method' && method !== at) continue;
    const log = new ReadingLog();
    let found: Omit<Reading, 'operator' | 'graph'> | undefined;
    const others: Span[] = [];
    const { graph = [] } = translateMethod({ operator, library, log }, method, (scope, { tokens, item }, steps) => {
      if (scope.definition !== at || found?.sentence) return;
      const variables = scope.variables.byName;
      const { underUnread = false } = scope.block;
      const span = joined(tokens[0]?.span ?? item, tokens.at(-1)?.span ?? item);
      if (touches(span, offset)) {
        const copies = new Map([...variables].map(([name, variable]) => [name, { ...variable }]));
        const isUnread = log.steps.some((step) => step.status === 'unread' && step.span.start === item.start);
        found = { variables: copies, sentence: { span, steps, others, isUnread, underUnread } };
      } else {
        found = { variables };
        others.push(span);
      }
    });
    if (found) return { ...found, operator, graph };
  }
  return undefined;
}

/** Whether a graph step lies in `span`. Values are searched too, because a call holds the steps of its algorithm. */
function hasGraphStep(node: unknown, span: Span): boolean {
  if (typeof node !== 'object' || node === null) return false;
  const { span: own, ...parts } = node as { span?: Span };
  const isHere = own && covers(span, own) && !('uses' in parts);
  return isHere || Object.values(parts).some((part) => hasGraphStep(part, span));
}

function noteOnStep({ operator, graph, sentence }: Reading, isShared: boolean): Note[] {
  if (!sentence) return [];
  const { span, steps, others, isUnread, underUnread } = sentence;
  const isOwn = (step: Step): boolean => !others.some((other) => covers(other, step.span));
  const stops = (step: Step): boolean =>
    isOwn(step) && (step.kind === 'unread' || expressionsOf(step).some(isUnreadValue) || substepsOf(step).some(stops));
  if (steps.some(stops)) {
    const cause = isUnread ? 'was not read' : 'has a fault, or rests on one';
    return [{ text: `This step ${cause}, so the calls that reach it are not checked.` }];
  }
  if (underUnread) return [{ text: 'This step is not run, as it stands under one that could not be.' }];
  const whose = isShared ? `, for ${operator.name}()` : '';
  if (steps.some(isOwn)) return [{ text: `Read as${whose}:`, code: printSteps(steps, isOwn) }];
  if (hasGraphStep(graph, span)) return [{ text: 'A graph step: it is checked with the graph, and decides no shape.' }];
  return [{ text: `Read as having no effect of its own on shapes or data types${whose}.` }];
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
  const definition = library.definitionOf(target) ?? named;
  return definition && { span, definition: definition.span, notes: [] };
}

export function explainProse(declared: Declared, offset: number): Explanation | undefined {
  const library = new Library(declared);
  const extentOf = ({ span, header, body }: Definition): Span =>
    spanAt(body.file, Math.min(span.start, header.start), body.end);
  const at = [...library.methods, ...library.definitions]
    .filter((definition) => touches(extentOf(definition), offset))
    .sort((a, b) => a.span.start - b.span.start)
    .at(-1);
  if (!at) return undefined;

  const hasSteps = at.form === 'method' || at.form === 'steps';
  const reading = hasSteps ? readingOf(library, at, offset) : undefined;
  const tokens = library.tokens(extentOf(at)).filter(({ span }) => touches(span, offset));
  const name = tokens.flatMap((token) => explainName(token, at, library, reading) ?? []).at(-1);
  const text = "No operator's shapes or data types rest on these steps, as far as its own were read.";
  const unused = hasSteps && tokens.length > 0 ? [{ text }] : [];
  const notes = [...(name?.notes ?? []), ...(reading ? noteOnStep(reading, at.form !== 'method') : unused)];
  const span = name?.span ?? reading?.sentence?.span ?? tokens[0]?.span;
  return span && { span, definition: name?.definition, notes };
}
