import { Memo, MemoKey } from '../../base/memo.js';
import { spanAt } from '../../base/source.js';
import { newFinding } from '../../findings/finding.js';
import { emptySpecification, type Operator, type Specification } from '../../model/specification.js';
import { readCode } from './code/read-code.js';
import { type Declared, readDeclared } from './declared.js';
import type { Expansion } from './markup/expand.js';
import { outlineOf } from './outline.js';
import { explainProse } from './prose/explain.js';
import { Library } from './prose/library.js';
import { type Prose, readProse } from './prose/read-prose.js';
import { readReturns } from './returns.js';

const OPERATORS = new MemoKey<Operator>();

export interface Document {
  readonly spec: Specification;
  /** This is absent if the document declares no operator. */
  readonly declared?: Declared;
  /** This is absent if the prose steps were not read. */
  readonly prose?: Prose;
}

/** Reads a Bikeshed document's WebIDL and tables, and with `steps` its prose steps too. */
export function readBikeshed(expansion: Expansion, steps = true, memo: Memo = new Memo()): Document {
  const { file } = expansion;
  const empty = emptySpecification('document', file);
  const outline = outlineOf(expansion);
  memo.follow(file, [outline.text, outline.prose]);
  const declared = readDeclared(outline, memo);
  if (!('api' in declared)) {
    const message =
      'This file is not a specification of operators: it has no WebIDL method that takes and returns a tensor. ' +
      'Name a Bikeshed source with such methods in <script type=idl> or <pre class=idl>.';
    const causes = outline.faults.flatMap(({ finding, affected }) => (affected ? [] : finding));
    const errors = [newFinding('not-a-specification', spanAt(file, 0, 0), message), ...causes, ...declared];
    return { spec: { ...empty, findings: errors.map((error) => ({ ...error, loadFailure: true })) } };
  }

  const { api, tables } = declared;
  const prose = steps ? readProse(new Library(declared), declared.operators.values(), memo) : undefined;
  const returns = prose && readReturns(declared);
  const operators = [...declared.operators].map(([name, operator]) => {
    const algorithm = prose?.algorithms.get(name);
    if (!algorithm) return [name, operator] as const;
    const key = `${file.path} ${name}`;
    const own = memo.intern('stated', key, { operator, stated: returns?.get(name) });
    const whole = (): Operator => ({ ...own.operator, algorithm: { ...algorithm, stated: own.stated } });
    return [name, memo.get(OPERATORS, key, [own, algorithm], whole)] as const;
  });
  const stated = (key: string): readonly string[] => outline.metadata.values.get(key) ?? [];
  const url = ['tr', 'ed', 'url'].flatMap(stated).find((address) => /^https?:\S+$/.test(address));
  const inherited = [...declared.methods.values()].filter(({ owner }) => owner !== api.builder);
  const owners = new Map(inherited.map(({ name, owner }) => [name, owner]));
  const spec = {
    ...empty,
    title: stated('title')[0],
    dataTypes: api.dataTypes,
    links: { interface: api.builder, owners, tensorInterface: api.tensor, dataTypeEnum: api.dataTypeEnum, url },
    tables: tables.map(({ table }) => table),
    operators: new Map(operators),
    limits: prose?.limits ?? empty.limits,
    steps: prose?.steps ?? empty.steps,
    findings: [...declared.findings, ...(prose?.findings ?? [])],
    code: prose && readCode(declared),
    explain: (offset: number) => explainProse(declared, offset),
  };
  return { spec, declared, prose };
}
