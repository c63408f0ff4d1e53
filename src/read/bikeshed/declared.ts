import { groupBy } from '../../base/collections.js';
import { type Memo, MemoKey } from '../../base/memo.js';
import type { Finding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import { type Api, findApi } from './idl/api.js';
import { type Declarations, type Method, readDeclarations } from './idl/declarations.js';
import { operatorMethods, readOperator } from './idl/operators.js';
import { idlLinks } from './links.js';
import { type Block, isIdl, type Outline, sectionOf, spanOfBlock, startTagOf } from './outline.js';
import { type Grid, readGrid } from './tables/grid.js';
import { methodsNamedBy, readTable, tableBlocks, tableFor, type WrittenTable } from './tables/read-table.js';

const DECLARATIONS = new MemoKey<Declarations>();
const GRIDS = new MemoKey<Omit<Grid, 'block'>>();

/** All that a document declares outside its algorithms. */
export interface Declared {
  readonly outline: Outline;
  readonly idl: Declarations;
  readonly api: Api;
  /** The operators as the WebIDL has them. */
  readonly methods: ReadonlyMap<string, Method>;
  /** With their tables. */
  readonly operators: ReadonlyMap<string, Operator>;
  /** The operators that each section declares, by `sectionOf`. */
  readonly sections: ReadonlyMap<number, readonly Operator[]>;
  readonly tables: readonly WrittenTable[];
  /** What could not be read. */
  readonly findings: readonly Finding[];
}

/** Gives only the WebIDL's syntax errors where no operator is declared. */
export function readDeclared(outline: Outline, memo: Memo): Declared | readonly Finding[] {
  /** What is read from the insides of some blocks holds until an edit touches one of them. */
  const kept = <Result>(key: MemoKey<Result>, name: string, blocks: readonly Block[], read: () => Result): Result => {
    const spans = blocks.map((block) => [startTagOf(block), spanOfBlock(block), block.innerEnd - block.start]);
    return memo.get(key, name, [memo.intern('blocks', name, spans)], read);
  };
  const { path } = outline.file;
  const idl = kept(DECLARATIONS, path, outline.blocks.filter(isIdl), () => readDeclarations(outline));
  const blocks = tableBlocks(outline);
  const links = blocks.flatMap(({ start, end }) => idlLinks(outline.text, start, end));
  const api = findApi(
    idl,
    links.flatMap(({ name, owners }) => (name.startsWith('"') ? owners : [])),
  );
  if (!api) return idl.findings;

  const grids = blocks.map((block, index): Grid => {
    // A block doesn't follow edits, so caching it would keep an old version of the file in memory.
    const read = (): Omit<Grid, 'block'> & { block: undefined } => ({ ...readGrid(outline, block), block: undefined });
    return { ...kept(GRIDS, `${path} ${index}`, [block], read), block };
  });
  const methods = operatorMethods(idl, api, new Set(grids.flatMap(methodsNamedBy)));
  const operators = new Map([...methods].map(([name, method]) => [name, readOperator(method, idl, api)]));
  const findings = [...idl.findings];
  const tables = grids.map((grid) => readTable(grid, operators, api, idl.unread, findings));
  for (const { table } of tables) {
    for (const operator of table.ops.flatMap((op) => operators.get(op) ?? [])) {
      // Of two tables for one operator, the pasted one is that in another section.
      const isOwn = ({ span }: typeof table): boolean => sectionOf(outline, span) === sectionOf(outline, operator.span);
      if (operator.table && (isOwn(operator.table) || !isOwn(table))) continue;
      operators.set(operator.name, { ...operator, table: tableFor(operator, table) });
    }
  }
  const sections = groupBy(operators.values(), ({ span }) => sectionOf(outline, span));
  return { outline, idl, api, methods, operators, sections, tables, findings };
}
