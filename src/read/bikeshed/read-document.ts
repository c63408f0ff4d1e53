import type { OnProgress } from '../../base/progress.js';
import type { SourceFile } from '../../base/source.js';
import { newFinding } from '../../findings/finding.js';
import { emptySpecification, type Specification } from '../../model/specification.js';
import { type Declared, readDeclared } from './declared.js';
import { hasClass, type Outline, outlineOf } from './outline.js';
import { type Prose, readProse } from './prose/read-prose.js';
import { readReturns, returnsParagraphs } from './returns.js';

export interface Document {
  readonly spec: Specification;
  /** Absent where it declares no operator. */
  readonly declared?: Declared;
  /** Absent where its steps were not read. */
  readonly prose?: Prose;
}

function metadata({ file, blocks }: Outline, key: RegExp): string | undefined {
  const block = blocks.find((each) => hasClass(each, 'metadata'));
  return key.exec(block ? file.text.slice(block.innerStart, block.innerEnd) : '')?.[1];
}

function proseOf({ outline, idl, api, operators, tables }: Declared, onProgress?: OnProgress): Prose {
  const dictionaries = [...idl.dictionaries.values()].map(
    ({ name, parent, members }) => [name, { parent, members: [...members.keys()] }] as const,
  );
  return readProse(
    {
      outline,
      idl,
      api,
      interfaceName: api.builder,
      operators,
      tables: tables.map(({ table }) => table),
      dataTypes: api.dataTypes,
      dictionaries: new Map(dictionaries),
      enums: idl.enums,
    },
    onProgress,
  );
}

/** Reads a Bikeshed document's WebIDL and tables, and its prose steps unless `steps` is false. */
export function readBikeshed(
  file: SourceFile,
  { steps = true, onProgress }: { steps?: boolean; onProgress?: OnProgress } = {},
): Document {
  const empty = emptySpecification('document', file);
  const outline = outlineOf(file);
  const declared = readDeclared(outline);
  if (!('api' in declared)) {
    const message =
      'This file is not a specification of operators: it has no WebIDL method that takes and returns a tensor. ' +
      'Name a Bikeshed source with such methods in <script type=idl> or <pre class=idl>.';
    const errors = [newFinding('not-a-specification', { file, start: 0, end: 0 }, message), ...declared];
    return { spec: { ...empty, findings: errors.map((error) => ({ ...error, loadFailure: true })) } };
  }

  const { api, tables } = declared;
  const prose = steps ? proseOf(declared, onProgress) : undefined;
  const paragraphs = returnsParagraphs(outline);
  const operators = [...declared.operators].map(([name, operator]) => {
    const algorithm = prose?.algorithms.get(name);
    if (!algorithm) return [name, operator] as const;
    const returns = paragraphs.get(name);
    const stated = returns && readReturns(returns, operator, api.dataTypes);
    return [name, { ...operator, algorithm: { ...algorithm, stated } }] as const;
  });
  const url =
    metadata(outline, /^[ \t]*TR:[ \t]*(https?:\S+)/im) ?? metadata(outline, /^[ \t]*(?:ED|URL):[ \t]*(https?:\S+)/im);
  const spec = {
    ...empty,
    title: metadata(outline, /^[ \t]*Title:(.+)/im)?.trim(),
    dataTypes: api.dataTypes,
    links: { interface: api.builder, tensorInterface: api.tensor, dataTypeEnum: api.dataTypeEnum, url },
    tables: tables.map(({ table }) => table),
    operators: new Map(operators),
    steps: prose?.steps ?? empty.steps,
    findings: [...declared.findings, ...(prose?.findings ?? [])],
  };
  return { spec, declared, prose };
}
