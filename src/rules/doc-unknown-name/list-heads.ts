import type { ListItem, Nodes } from 'mdast';
import { nodesOf, rangeOf } from '../../read/markdown/description.js';
import { type Mention, mentionAt, type Passage } from '../shared/passages.js';

export interface Head extends Mention {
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

function headsOf(item: ListItem, source: string, introduced: boolean): Head[] {
  const [first] = item.children;
  if (first?.type !== 'paragraph') return [];
  const { start, end } = rangeOf(first);
  const text = source.slice(start, end);
  const heads = (HEADS.exec(text) ?? (introduced ? LEADING_CODE.exec(text) : null))?.[1] ?? '';
  return [...heads.matchAll(/(?<![\w[])[A-Za-z_]\w*/g)].flatMap(({ 0: name, index }) => {
    const inCode = heads[index - 1] === '`';
    return inCode || !LABELS.test(name) ? { ...mentionAt(name, start + index), inCode } : [];
  });
}

/** Returns the names that start the items of each list that seems to describe arguments. Other lists are skipped. */
export function argumentHeads({ tree, source }: Passage, { isArgument, isValue, isTerm }: Vocabulary): Head[] {
  const inList = (node: Nodes, before: Nodes | undefined): Head[] => {
    if (node.type !== 'list') return [];
    const lead = before && rangeOf(before);
    const introduced = lead !== undefined && INTRODUCTION.test(source.text.slice(lead.start, lead.end).slice(-80));
    const heads = node.children.flatMap((item) => headsOf(item, source.text, introduced));
    if (heads.some(isArgument)) return heads;
    if (heads.every(({ name }) => isValue(name))) return [];
    if (introduced) return heads;
    const definesTerms = heads.length > 1 && heads.every(({ name }) => isTerm(name));
    return definesTerms ? [] : heads.filter(({ name, inCode }) => inCode && !isValue(name));
  };
  return nodesOf(tree).flatMap((parent) => {
    const children: Nodes[] = 'children' in parent ? parent.children : [];
    return children.flatMap((child, index) => inList(child, children[index - 1]));
  });
}
