// Builds one statement tree from an algorithm's sentences: substeps join their step, and each "Otherwise" its "If".
import { type Span, spanAt } from '../../../../base/source.js';
import { chain, doubted, not } from '../../../../english/formulas.js';
import { parseSentence, parseTokens, Refusal, sentencesOf } from '../../../../english/parse.js';
import { type Case, EXITS, type Phrase, type Statement, type StatementOf } from '../../../../english/phrases.js';
import { spanOver, type Token } from '../../../../english/tokens.js';
import { type Item, MAX_DEPTH, MAX_LINES } from './step-list.js';

/** Reads from the normative prose, unless it is given another `text` of the same file. */
type Tokenize = (span: Span, text?: string) => Token[];

type Sentence = StatementOf<'sentence'>;

const MAX_BRANCHES = 40;
const MAX_SENTENCES = 10;

const EXCESS = `Its algorithm has more than ${MAX_LINES} lines, or nests more than ${MAX_DEPTH} deep.`;
const LOST =
  'It is not a numbered step, or its indentation leaves its place unclear. Write “1.” before it, and indent it like its siblings, or make it a note.';
const TOO_LONG = `It has more than ${MAX_SENTENCES} sentences. Split it.`;
const NO_CASES = 'Its cases are not a list of values, each with its steps. Write them as “: value” and “:: steps”.';
export const NO_SUBSTEPS = 'It has no substeps. Indent them under it.';
const NOTE = /^(?:note|issue|advisement)$/;
const CLASSED_ELEMENT = /[ \t]*<(\w+)\s[^<>]*\bclass\b.{0,2000}?<\/\1>/isy;

function sequence(statements: readonly Statement[], span: Span): Statement {
  return { kind: 'sequence', statements, span };
}

function unread(reason: string, span: Span, substeps?: Statement): Statement {
  return { kind: 'unread', reason, span, substeps };
}

/** Drops the marks of emphasis around a whole step. */
function withoutEmphasis(tokens: Token[]): Token[] {
  const isMark = (token?: Token): boolean => token?.word === '*' || token?.word === '_';
  if (!isMark(tokens[0])) return tokens;
  const first = tokens.findIndex((token) => !isMark(token));
  const last = tokens.findLastIndex((token) => !isMark(token) && !/^[:.]$/.test(token.word));
  return tokens.filter((token, index) => (index >= first && index <= last) || !isMark(token));
}

/**
 * Whether a step is only a heading, such as "*Calculate the output shape:*". It needs substeps, unless it has emphasis
 * and a colon.
 */
function isHeading(tokens: readonly Token[], { span, children }: Item): boolean {
  const emphasised = /^(?:[*_]|<(?:em|i|b|strong)>)/.test(span.file.text.slice(span.start, span.start + 8));
  const words = tokens.filter(({ word }) => word !== '.');
  // Without substeps, "Check the rank:" asks for a check, so it must not be skipped as a heading.
  const acts =
    /^(?:validate|check|verify)$/.test(words[0]?.word ?? '') || words.some(({ word }) => word === '<variable>');
  const standsAlone = emphasised && words.at(-1)?.word === ':' && !acts;
  return (children.length > 0 || standsAlone) && !(parseTokens('Heading', words) instanceof Refusal);
}

/** A note does nothing. It is marked as ambiguous if it holds a sentence that would run if it were a step. */
function note([labelled = [], ...others]: readonly Token[][], span: Span): Statement {
  const first = labelled.slice(labelled.findIndex(({ word }) => word === ':') + 1);
  const parsed = [first, ...others].slice(0, MAX_SENTENCES).map((sentence) => parseTokens('Sentence', sentence));
  const instructs = parsed.some((each) => !(each instanceof Refusal) && each.kind !== 'nothing');
  return doubted<Statement>({ kind: 'nothing', span }, instructs && 'note');
}

/** Reads a step that is empty because all its words are in a non-normative element, such as an advisement. */
function hiddenStep({ file, start }: Span, read: Tokenize): Statement {
  CLASSED_ELEMENT.lastIndex = start;
  const [element = ''] = CLASSED_ELEMENT.exec(file.text) ?? [];
  const span = spanAt(file, start + element.length - element.trimStart().length, start + element.length);
  return note(sentencesOf(read(span, file.text)), span);
}

/** Whether the statement is an "If" or a loop whose body a reader could take to go on into the step's next sentence. */
function isOpenEnded(statement: Statement): boolean {
  const inner = innermost(statement);
  if (inner === statement) return false;
  const last = inner.kind === 'sequence' ? inner.statements.at(-1) : inner;
  return last !== undefined && last.kind !== 'unread' && !EXITS.includes(last.kind);
}

/** Finds the part that the step's substeps belong to. That is a sequence's last action only if it may need them. */
function innermost(statement: Statement): Statement {
  const last = statement.kind === 'sequence' ? statement.statements.slice(-1).map(innermost)[0] : undefined;
  if (last?.kind === 'substeps' || last?.kind === 'unread') return last;
  if (statement.kind === 'if' && statement.otherwise) return innermost(statement.otherwise);
  return 'body' in statement ? innermost(statement.body) : statement;
}

/** Copies the statement, with `by` in place of its part `inner`, which `innermost` found. */
function replaceInnermost(statement: Statement, inner: Statement, by: Statement): Statement {
  const replace = (part: Statement): Statement => replaceInnermost(part, inner, by);
  if (statement === inner) return by;
  if (statement.kind === 'sequence') return { ...statement, statements: statement.statements.map(replace) };
  if (statement.kind === 'if' && statement.otherwise) return { ...statement, otherwise: replace(statement.otherwise) };
  return 'body' in statement ? { ...statement, body: replace(statement.body) } : statement;
}

function casesOf(items: readonly Item[], read: Tokenize): Case[] | undefined {
  const cases: Case[] = [];
  let terms: Item[] = [];
  for (const item of items) {
    if (item.role === 'term' && item.children.length === 0) {
      terms.push(item);
      continue;
    }
    const [first] = terms;
    if (item.role !== 'description' || !first) return undefined;
    const lists = terms.map(({ span }): readonly Phrase[] => {
      const labels = parseTokens('CaseLabel', read(span));
      return labels instanceof Refusal ? [{ kind: 'vague', ...labels, span }] : labels;
    });
    const steps = item.span.start === item.span.end ? item.children : [{ ...item, role: 'step' as const }];
    const body = assemble(steps, item.span, read);
    cases.push({ labels: lists.some(({ length }) => length === 0) ? [] : lists.flat(), span: first.span, body });
    terms = [];
  }
  const count = cases.reduce((sum, { labels }) => sum + (labels.length || 1), 0);
  return terms.length === 0 && count > 0 && count <= MAX_BRANCHES ? cases : undefined;
}

/** Builds the test of "If any of the following is true, then throw:" from the conditions listed under it. */
function withListedConditions(statement: Statement, { children }: Item, read: Tokenize): Statement | undefined {
  if (statement.kind !== 'if' || statement.test.kind !== 'listed' || children.length > MAX_BRANCHES) return undefined;
  const tests = children.flatMap(({ span, children: nested }): Phrase | Phrase[] => {
    const [only = [], ...more] = sentencesOf(read(span));
    const condition = more.length + nested.length === 0 ? parseTokens('ListedCondition', only) : [];
    return condition instanceof Refusal ? { kind: 'vague', ...condition, span } : condition;
  });
  if (tests.length === 0 || tests.length < children.length) return undefined;
  return { ...statement, test: chain(statement.test.operator, statement.test.denied ? tests.map(not) : tests) };
}

/** Attaches the substeps. If the statement cannot have any, as "Return" cannot, they become the steps after it. */
function withSubsteps(statement: Statement, item: Item, read: Tokenize): [Statement, Sentence[]] {
  const listed = withListedConditions(statement, item, read);
  if (listed) return [listed, []];
  const inner = innermost(statement);
  const { span } = statement;
  const ending = (by: Statement): [Statement, Sentence[]] => [replaceInnermost(statement, inner, by), []];
  const cases = inner.kind === 'switch' && casesOf(item.children, read);
  if (cases) return ending({ ...inner, cases });
  const sentences = item.children.flatMap((child) => sentencesIn(child, read));
  const substeps = (): Statement => sequence(withBranches(sentences), span);
  if (inner.kind === 'switch') return [unread(NO_CASES, span, substeps()), []];
  if (inner.kind === 'unread') return ending({ ...inner, substeps: substeps() });
  if (inner.kind === 'substeps') return ending(sentences.length ? substeps() : unread(NO_SUBSTEPS, span));
  const isClosed = inner === statement || EXITS.includes(inner.kind);
  if (isClosed || !sentences[0] || sentences[0].body.kind === 'otherwise') return [statement, sentences];
  return ending(sequence([inner, substeps()], span));
}

function statementOf(tokens: readonly Token[]): Statement {
  const parsed = parseSentence(tokens);
  if (!(parsed instanceof Refusal)) return parsed;
  const body: Statement = { kind: 'unread', ...parsed, span: spanOver(tokens) };
  return /^(?:otherwise|else)$/.test(tokens[0]?.word ?? '') ? { kind: 'otherwise', body, span: body.span } : body;
}

function sentencesIn(item: Item, read: Tokenize): Sentence[] {
  const { span, children } = item;
  const sentence = (body: Statement, tokens: readonly Token[]): Sentence => {
    return { kind: 'sentence', item: span, tokens, body, span: body.span };
  };
  const tokens = withoutEmphasis(read(span));
  const following = (): Sentence[] => children.flatMap((child) => sentencesIn(child, read));
  const fault = item.role === 'excess' ? EXCESS : LOST;
  if (item.role !== 'step') return [sentence(unread(fault, span, assemble(children, span, read)), tokens)];
  if (tokens.length === 0) return [sentence(hiddenStep(span, read), []), ...following()];
  const all = sentencesOf(tokens);
  const noteAt = all.findIndex(([label, sign]) => NOTE.test(label?.word ?? '') && /^[:(]$/.test(sign?.word ?? ''));
  const parts = noteAt < 0 ? all : all.slice(0, noteAt);
  const aside = sentence(note(noteAt < 0 ? [] : all.slice(noteAt), span), []);
  if (parts.length === 0 || isHeading(tokens, item)) return [aside, ...following()];
  if (parts.length > MAX_SENTENCES) return [sentence(unread(TOO_LONG, span), tokens), ...following()];
  let openEnded = false;
  const sentences = parts.flatMap((part, index) => {
    const owner = index === parts.length - 1 ? item : { ...item, children: [] };
    const [body, after] = withSubsteps(statementOf(part), owner, read);
    const unclear = openEnded && body.kind !== 'otherwise' && body.kind !== 'if' && body.kind !== 'nothing';
    openEnded = isOpenEnded(body);
    return [sentence(doubted(body, unclear && 'afterFullStop'), part), ...after];
  });
  return aside.body.doubt ? [aside, ...sentences] : sentences;
}

/** Attaches an "Otherwise". Returns undefined unless the statement ends in an "If" that has no such branch yet. */
function withOtherwise(statement: Statement, otherwise: Statement): Statement | undefined {
  if (statement.kind === 'if') {
    const inner = statement.otherwise ? withOtherwise(statement.otherwise, otherwise) : otherwise;
    return inner && { ...statement, otherwise: inner };
  }
  if (statement.kind !== 'sequence') return undefined;
  const last = statement.statements.at(-1);
  const branched = last && withOtherwise(last, otherwise);
  return branched && { ...statement, statements: statement.statements.with(-1, branched) };
}

/** Attaches each "Otherwise" to the "If" before it. One that has no "If" stays an `otherwise` statement. */
function withBranches(sentences: readonly Sentence[]): Statement[] {
  const result: Statement[] = [];
  let branch: Sentence | undefined;
  let branches = 0;
  const orphan = (sentence: Sentence): Statement => ({ kind: 'otherwise', body: sentence, span: sentence.span });
  for (const sentence of sentences.toReversed()) {
    let body = sentence.body.kind === 'otherwise' ? sentence.body.body : sentence.body;
    const branched = branch && withOtherwise(body, branch);
    if (branched) {
      body = ++branches < MAX_BRANCHES ? branched : unread(`It has more than ${MAX_BRANCHES} branches.`, sentence.span);
    } else if (branch) {
      // A sentence that was not understood may be the missing "If", so the "Otherwise" after it is not reported.
      result.push(body.kind === 'unread' ? branch : orphan(branch));
    }
    branch = sentence.body.kind === 'otherwise' ? { ...sentence, body } : undefined;
    if (branch) continue;
    branches = 0;
    result.push({ ...sentence, body });
  }
  if (branch) result.push(orphan(branch));
  return result.reverse();
}

export function assemble(items: readonly Item[], span: Span, read: Tokenize): Statement {
  return sequence(withBranches(items.flatMap((item) => sentencesIn(item, read))), span);
}
