import type { ListItem, Nodes } from 'mdast';
import { didYouMean } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { isBuiltinName } from '../../model/builtins.js';
import type { Specification } from '../../model/specification.js';
import { routinesIn, variablesSetBy } from '../../model/steps.js';
import type { Table } from '../../model/table.js';
import { nodesOf } from '../../read/markdown/description.js';
import { type LinkTargets, withoutBrackets } from '../../read/markdown/link-targets.js';
import { howToAllow } from '../shared/allowances.js';
import { enumValuesOf, type Mention, mentionAt, ownNames, type Passage } from '../shared/passages.js';

const RULE = 'doc-unknown-name';

interface Head extends Mention {
  readonly inCode: boolean;
}

interface Vocabulary {
  isArgument(head: Head): boolean;
  /** Whether the name is an enum value, a data type or an operator. A list of those is not a list of arguments. */
  isValue(name: string): boolean;
  isTerm(name: string): boolean;
}

const NAME = '[*`]{0,3}[A-Za-z_]\\w*(?:\\[\\w*\\])?[*`]{0,3}';
/** Matches the names at the start of a list item, as in "`a`, `b` (optional): …" or "a - …". */
const HEADS = new RegExp(
  `^(${NAME}(?:(?:,? and |, ?| ?/ ?)${NAME})*)(?: *\\([^()\\n]*\\))?(?: *:| +[-–—]+ |[–—]|\\s*$)`,
);
const LEADING_CODE = /^(\**`[A-Za-z_]\w*`)/;
const INTRODUCTION =
  /\b(arguments?|args|operands|parameters?|attributes|inputs|outputs|takes|accepts)( are| as follows)*\W*$/i;
const LABELS = /^(and|note|example|warning|see|todo|default|returns)$/i;

function headsOf(item: ListItem, passage: Passage, introduced: boolean): Head[] {
  const [first] = item.children;
  if (first?.type !== 'paragraph') return [];
  const { text, start } = passage.written(first);
  const heads = (HEADS.exec(text) ?? (introduced ? LEADING_CODE.exec(text) : null))?.[1] ?? '';
  return [...heads.matchAll(/(?<![\w[])[A-Za-z_]\w*/g)].flatMap(({ 0: name, index }) => {
    const inCode = heads[index - 1] === '`';
    return inCode || !LABELS.test(name) ? { ...mentionAt(name, start + index), inCode } : [];
  });
}

/** Returns the names that start the items of each list that seems to describe arguments. Other lists are skipped. */
function argumentHeads(passage: Passage, { isArgument, isValue, isTerm }: Vocabulary): Head[] {
  const inList = (node: Nodes, before: Nodes | undefined): Head[] => {
    if (node.type !== 'list') return [];
    const introduced = before !== undefined && INTRODUCTION.test(passage.written(before).text.slice(-80));
    const heads = node.children.flatMap((item) => headsOf(item, passage, introduced));
    if (heads.some(isArgument)) return heads;
    if (heads.every(({ name }) => isValue(name))) return [];
    if (introduced) return heads;
    const definesTerms = heads.length > 1 && heads.every(({ name }) => isTerm(name));
    return definesTerms ? [] : heads.filter(({ name, inCode }) => inCode && !isValue(name));
  };
  return nodesOf(passage.markdown.tree).flatMap((parent) => {
    const children: Nodes[] = 'children' in parent ? parent.children : [];
    return children.flatMap((child, index) => inList(child, children[index - 1]));
  });
}

const LITERALS = new Set(['true', 'false', 'N', 'NaN', 'Infinity']);

/**
 * Matches code that is just a name, as in `x`, `f()`, `x[0]`, `"x"` or `options.x`. In a longer formula, it matches
 * only a name before `.shape`, `.rank`, `.type` or `.size`.
 */
const NAME_IN_CODE =
  /(?<=^(?:options\.)?)[A-Za-z_]\w*(?:\(\)$|(?=(?:\[[^[\]]*\])*$))|(?<=^")[A-Za-z_][\w-]*(?="$)|(?<![\w.])[A-Za-z_]\w*(?=\.(?:shape|rank|type|size)\b)/g;

function usesIn(passage: Passage): Mention[] {
  return passage.nodes('inlineCode').flatMap((node) => {
    const { text, start } = passage.written(node);
    const offset = start + Math.max(0, text.indexOf(node.value));
    return [...node.value.matchAll(NAME_IN_CODE)].map(({ 0: name, index }) => mentionAt(name, offset + index));
  });
}

/** Collects other names that a description may mention: type variables, type sets, options, variables, functions. */
function otherNames(spec: Specification, { ops, typeVariables = [] }: Table): Set<string> {
  const names = new Set([...typeVariables.map(({ variable }) => variable), ...(spec.typeSets?.keys() ?? [])]);
  for (const { options, algorithm } of ops.flatMap((op) => spec.operators.get(op) ?? [])) {
    if (options) names.add(options.name).add(options.dictionary);
    const steps = algorithm?.body ?? [];
    for (const name of steps.flatMap(variablesSetBy)) names.add(name);
    for (const { name } of routinesIn(steps)) names.add(name);
  }
  return names;
}

export function docUnknownName(passage: Passage, targets: LinkTargets): Finding[] {
  const { spec, table, source, role, ops } = passage;
  // If an operator could not be read, its arguments are unknown, so its description is not checked.
  if (role === 'credit' || !ops.every((op) => spec.operators.has(op))) return [];
  const own = table ? ownNames(spec, table) : [];
  const values = [...spec.dataTypes, ...(spec.constants?.keys() ?? []), ...(table ? enumValuesOf(spec, table) : [])];
  const isValue = (name: string): boolean => LITERALS.has(name) || values.includes(name) || targets.operators.has(name);
  const isTerm = (name: string): boolean => targets.find(name)?.kind === 'term';
  const isArgument = ({ name, inCode }: Head): boolean =>
    own.some((each) => each === name || (!inCode && each.toLowerCase() === name.toLowerCase()));

  /** A text that names another operator may mention that operator's arguments. The glossary may mention any. */
  const isBorrowed = (name: string): boolean => {
    const words = source.text.match(/\w+/g) ?? [];
    const named = table ? words.filter((word) => targets.operators.has(word)) : targets.operators;
    return [...named].some((op) => {
      const other = spec.operators.get(op)?.table;
      return !other || [...ownNames(spec, other), ...enumValuesOf(spec, other)].includes(name);
    });
  };
  const isKnown = ({ name: written }: Mention): boolean => {
    const name = withoutBrackets(written);
    if (own.includes(name) || isValue(name) || isTerm(name) || isBorrowed(name)) return true;
    // A built-in counts only with parentheses. A bare word such as `size` is more likely a renamed operand.
    return (name !== written && isBuiltinName(name)) || (table !== undefined && otherNames(spec, table).has(name));
  };
  const report = (use: Mention, problem: string, candidates: Iterable<string>): Finding[] => {
    const name = withoutBrackets(use.name);
    if (passage.allows(RULE, name)) return [];
    return passage.report(RULE, use, `${problem}${didYouMean(name, candidates)} ${howToAllow(RULE, name)}`);
  };

  const heads = table ? argumentHeads(passage, { isArgument, isValue, isTerm }) : [];
  const whose = table ? `of ${ops.join(', ')}` : 'of any operator';
  const has = own.length > 0 ? ` The operands and attributes are ${own.map((name) => `\`${name}\``).join(', ')}.` : '';
  const wrongHeads = heads.filter((head) => !isArgument(head));
  const unknown = usesIn(passage).filter((use) => !heads.some(({ start }) => start === use.start) && !isKnown(use));
  const inHeads = wrongHeads.flatMap((head) =>
    report(head, `This list of arguments has \`${head.name}\`, which is no operand or attribute ${whose}.${has}`, own),
  );
  const inCode = unknown.flatMap((use) => {
    const problem = `\`${use.name}\` is no operand, attribute or enum value ${whose}, and no operator, data type or glossary term.${has}`;
    return report(use, problem, [...own, ...values, ...targets.operators, ...spec.glossary.keys()]);
  });
  return [...inHeads, ...inCode];
}
