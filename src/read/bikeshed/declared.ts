import { countUpTo, groupBy } from '../../base/collections.js';
import { type Memo, MemoKey } from '../../base/memo.js';
import { tracked } from '../../base/progress.js';
import { type Span, spanAt } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import { type Api, findApi } from './idl/api.js';
import { type Declarations, type Method, readDeclarations } from './idl/declarations.js';
import { operatorMethods, readOperator } from './idl/operators.js';
import { idlLinks } from './links.js';
import { type Block, blankRanges, isIdl, type Outline, sectionOf, spanOfBlock, startTagOf } from './outline.js';
import { type Grid, readGrid } from './tables/grid.js';
import { methodsNamedBy, readTable, tableBlocks, tableFor, type WrittenTable } from './tables/read-table.js';

const DECLARATIONS = new MemoKey<Declarations>();
const GRIDS = new MemoKey<Grid>();

/** Everything that a document declares outside its algorithms: its WebIDL, operators and operand tables. */
export interface Declared {
  readonly outline: Outline;
  readonly idl: Declarations;
  readonly api: Api;
  /** The WebIDL method of each operator, by name. */
  readonly methods: ReadonlyMap<string, Method>;
  /** The operators by name, each with its table but without its steps. */
  readonly operators: ReadonlyMap<string, Operator>;
  /** The operators that each section declares, keyed by the number that `sectionOf` gives. */
  readonly sections: ReadonlyMap<number, readonly Operator[]>;
  readonly tables: readonly WrittenTable[];
  /** The lists in the text that describe a method's arguments. */
  readonly argumentLists: readonly DefinitionList[];
  /** The lists in the text that describe a dictionary's members. */
  readonly memberLists: readonly DefinitionList[];
  /** The findings about WebIDL and tables that could not be read. */
  readonly findings: readonly Finding[];
}

/** An argument or a dictionary member that a `<dfn>` defines. Its description runs up to the next `<dfn>`. */
export interface Entry {
  readonly name: string;
  readonly span: Span;
  readonly description: string;
}

export interface DefinitionList {
  readonly block: Block;
  /** The list's `dfn-for` attribute, which names the method or dictionary that it describes. */
  readonly owner: string;
  readonly entries: readonly Entry[];
  /** The paragraph that starts with "Returns". */
  readonly returns?: Entry;
}

function readList({ file, text }: Outline, block: Block, nested: readonly Block[]): DefinitionList {
  const inside = nested.map(({ start, end }) => ({ start: start - block.innerStart, end: end - block.innerStart }));
  const inner = blankRanges(text.slice(block.innerStart, block.innerEnd), inside);
  const heads = [...inner.matchAll(/<dfn(\s[^<>]*)?>\s*(\w+)\s*<\/dfn>|^[ \t]*\*\*(Returns):?\*\*:?/gm)]
    // A `<dfn>` with a type or owner of its own defines a term inside a description, and starts no entry.
    .filter(([, attributes = '']) => !/\b(dfn|for|dfn-for|dfn-type|lt)\b/.test(attributes));
  const entries = heads.map(({ 0: head, 2: name = '', index }, position): Entry => {
    const start = block.innerStart + index;
    const description = inner.slice(index + head.length, heads[position + 1]?.index);
    return { name, span: spanAt(file, start + head.search(/\S/), start + head.length), description };
  });
  const owner = block.attributes.get('dfn-for') ?? '';
  return { block, owner, entries: entries.filter(({ name }) => name), returns: entries.find(({ name }) => !name) };
}

function definitionLists(outline: Outline, type: 'argument' | 'dict-member'): DefinitionList[] {
  let end = 0;
  const lists = outline.blocks.filter(({ attributes }) => attributes.has('dfn-type'));
  const starts = lists.map(({ start }) => start);
  return lists.flatMap((block, index) => {
    if (block.attributes.get('dfn-type') !== type || block.start < end) return [];
    end = block.end;
    return [readList(outline, block, lists.slice(index + 1, countUpTo(starts, block.innerEnd - 1)))];
  });
}

/** If the document declares no operator, this returns only the syntax errors of its WebIDL. */
export function readDeclared(outline: Outline, memo: Memo): Declared | readonly Finding[] {
  /** Caches a result that depends only on `blocks`, until an edit changes one of them. */
  const memoized = <Part>(key: MemoKey<Part>, name: string, blocks: readonly Block[], read: () => Part): Part => {
    const spans = blocks.map((block) => [startTagOf(block), spanOfBlock(block), block.innerEnd - block.start]);
    return memo.get(key, name, [memo.intern('blocks', name, spans)], read);
  };
  const { path } = outline.file;
  const idl = memoized(DECLARATIONS, path, outline.blocks.filter(isIdl), () => readDeclarations(outline));
  const blocks = tableBlocks(outline);
  const links = blocks.flatMap(({ start, end }) => idlLinks(outline.text, start, end));
  const api = findApi(idl, links);
  if (!api) return idl.findings;

  const grids = Array.from(tracked('Reading', blocks), (block, index) => {
    // The block is left out of the cache, because it refers to this version of the file and would keep that in memory.
    return { ...memoized(GRIDS, `${path} ${index}`, [block], () => readGrid(outline.text, block)), block };
  });
  const methods = operatorMethods(idl, api, new Set(grids.flatMap(methodsNamedBy)));
  const operators = new Map([...methods].map(([name, method]) => [name, readOperator(method, idl, api)]));
  const findings = [...idl.findings];
  const tables = grids.map((grid) => readTable(grid, operators, { api, unread: idl.unread, findings }));
  for (const { table } of tables) {
    for (const operator of table.ops.flatMap((op) => operators.get(op) ?? [])) {
      // If two tables name one operator, keep the one in the operator's section. The other is probably a copy.
      const isInSection = ({ span }: typeof table): boolean =>
        sectionOf(outline, span) === sectionOf(outline, operator.span);
      if (operator.table && (isInSection(operator.table) || !isInSection(table))) continue;
      operators.set(operator.name, { ...operator, table: tableFor(operator, table) });
    }
  }
  const sections = groupBy(operators.values(), ({ span }) => sectionOf(outline, span));
  const argumentLists = definitionLists(outline, 'argument');
  const memberLists = definitionLists(outline, 'dict-member');
  return { outline, idl, api, methods, operators, sections, tables, argumentLists, memberLists, findings };
}
