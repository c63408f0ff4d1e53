import { Memo, MemoKey } from '../base/memo.js';
import { covers, type Span } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Operator, Specification } from '../model/specification.js';
import { rowNamed, type Table } from '../model/table.js';
import { tableFor } from '../read/bikeshed/tables/read-table.js';
import { dataTypesDiffer } from '../rules/data-types-differ.js';
import { linkedSignature } from '../rules/signature/linked-definition.js';
import { missingOutputs } from '../rules/table-structure.js';
import { linkCalls } from './link-calls.js';

const NARROWED = new MemoKey<Table | undefined>();

/** Finds the document's cells that could not be read and for which the definitions give no value either. */
export function openCells(document: Specification, definitions: Specification): { allowed: Span[]; required: Span[] } {
  const allowed: Span[] = [];
  const required: Span[] = [];
  for (const { ops, inputs, outputs } of document.tables) {
    for (const row of [...inputs, ...outputs]) {
      const stated = rowNamed(definitions.operators.get(ops[0] ?? '')?.table, row.name);
      for (const column of ['types', 'ranks'] as const)
        if (row[column].kind === 'open' && stated?.[column].kind === 'open') allowed.push(row[column].span);
      for (const { column, span } of row.openRequired ?? []) if (stated && !stated[column]) required.push(span);
    }
  }
  return { allowed, required };
}

/**
 * Returns the document as `sync` would leave it: each defined operator gets its definition's table, and the findings
 * inside the replaced tables are dropped.
 */
function withDefinedTables(document: Specification, definitions: Specification, memo: Memo): Specification {
  const isDefined = (op: string): boolean => definitions.operators.has(op);
  const operators = new Map<string, Operator>();
  for (const [name, operator] of document.operators) {
    const own = definitions.operators.get(name);
    if (!own) operators.set(name, operator);
    else if (!own.broken) {
      const narrowed = (): Table | undefined => own.table && tableFor(operator, own.table);
      const table = memo.get(NARROWED, name, [operator.parameters, own.table], narrowed);
      operators.set(name, { ...operator, table });
    }
  }
  const open = Object.values(openCells(document, definitions)).flat();
  const findings = document.findings.flatMap((finding) => {
    if (open.some((cell) => covers(cell, finding.span))) return [{ ...finding, loadFailure: false }];
    const ops = finding.ops.filter((op) => {
      const table = document.operators.get(op)?.table;
      return !(isDefined(op) && table && covers(table.span, finding.span));
    });
    return ops.length > 0 || finding.ops.length === 0 ? [{ ...finding, ops, loadFailure: false }] : [];
  });
  const tables = document.tables.filter(({ ops }) => !ops.every(isDefined));
  return { ...document, operators, tables, findings };
}

/** Gives each input row of the definitions the WebIDL dictionary that declares its operand in the document. */
function withDeclaredRows(definitions: Specification, document: Specification, memo: Memo): Specification {
  const relink = (table: Table): Table => {
    const parameters = table.ops.flatMap((op) => document.operators.get(op)?.parameters ?? []);
    const inputs = table.inputs.map((row) => {
      const declared = parameters.find(({ name }) => name === row.name);
      return !declared || declared.dictionary === row.dictionary ? row : { ...row, dictionary: declared.dictionary };
    });
    if (inputs.every((row, index) => row === table.inputs[index])) return table;
    return memo.intern('relinked', table.span.file.path, { ...table, inputs });
  };
  const relinked = new Map(definitions.tables.map((table) => [table, relink(table)]));
  const swap = (table: Table): Table => relinked.get(table) ?? table;
  const operators = [...definitions.operators.values()].map((own) => ({ ...own, table: own.table && swap(own.table) }));
  return {
    ...definitions,
    tables: definitions.tables.map(swap),
    operators: new Map(operators.map((operator) => [operator.name, operator])),
    documentation: new Map([...definitions.documentation].map(([table, texts]) => [swap(table), texts])),
  };
}

/** Joins definitions to the document that they describe. An operator with no steps takes the document's. */
export function link(written: Specification, document: Specification, memo: Memo = new Memo()): Specification {
  const definitions = withDeclaredRows(written, document, memo);
  const { path } = definitions.document ?? document.file;
  if (definitions.document && document.operators.size === 0) {
    const message = `${path} declares no operators in WebIDL. Name the specification's Bikeshed source.`;
    const failure = newFinding('not-a-specification', definitions.document.span, message, { loadFailure: true });
    return { ...definitions, findings: [...definitions.findings, failure] };
  }

  const linked = withDefinedTables(document, definitions, memo);
  const operators = new Map(definitions.operators);
  const findings: Finding[] = [...definitions.findings, ...dataTypesDiffer(definitions, document), ...linked.findings];
  findings.push(...missingOutputs(definitions, document));
  for (const own of definitions.operators.values()) {
    if (own.algorithm || own.broken) continue;
    const { name, span, table, blocks } = own;
    const theirs = linked.operators.get(name);
    if (theirs) {
      findings.push(...linkedSignature(own, theirs));
      operators.set(name, { ...theirs, span, table, blocks });
    } else {
      const hint = didYouMean(name, document.operators.keys()) || ' Give it `steps`, or declare it there.';
      const message = `${name} has no steps, and ${path} has no such operator.${hint}`;
      const broken = newFinding('unknown-name', span, message, { ops: [name], loadFailure: true });
      findings.push(broken);
      operators.set(name, { ...own, broken });
    }
  }

  const sum = (key: keyof Specification['steps']): number => definitions.steps[key] + document.steps[key];
  const steps = { total: sum('total'), read: sum('read'), ignored: sum('ignored') };
  const limits = { ...document.limits, ...definitions.statedLimits };
  // Links must point to what the document declares, so names from its WebIDL override those in optable.yaml.
  const declared = Object.fromEntries(Object.entries(document.links).filter(([, name]) => name !== undefined));
  const links = { ...definitions.links, ...declared, url: definitions.links.url ?? document.links.url };
  return linkCalls({ ...definitions, linked, limits, links, operators, findings, steps }, memo);
}
