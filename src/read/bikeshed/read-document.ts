import { groupBy } from '../../base/collections.js';
import type { OnProgress } from '../../base/progress.js';
import type { SourceFile } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { DEFAULT_TENSOR_LIMITS, type Specification } from '../../model/specification.js';
import { checkDocument } from '../../rules/document/index.js';
import { type Declared, readDeclared } from './declared.js';
import { error } from './findings.js';
import { hasClass, type Outline, outlineOf } from './outline.js';
import { type Prose, readProse } from './prose/read-prose.js';

const EMPTY: Specification = {
  kind: 'document',
  dataTypes: [],
  limits: DEFAULT_TENSOR_LIMITS,
  links: {},
  tables: [],
  operators: new Map(),
  documentation: new Map(),
  glossary: new Map(),
  allow: new Map(),
  steps: { total: 0, read: 0, ignored: 0 },
  findings: [],
};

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

/** What a family shares is met once for each member. */
function merged(findings: readonly Finding[]): Finding[] {
  const causes = groupBy(findings, ({ rule, span, message }) => `${rule} ${span.start} ${message}`);
  return [...causes.values()].flatMap((same) =>
    same.slice(0, 1).map((first) => ({ ...first, ops: [...new Set(same.flatMap(({ ops }) => ops))] })),
  );
}

/** Reads a Bikeshed document's WebIDL and tables, and its prose steps unless `steps` is false. */
export function readDocument(
  file: SourceFile,
  { steps = true, onProgress }: { steps?: boolean; onProgress?: OnProgress } = {},
): Specification {
  const outline = outlineOf(file);
  const declared = readDeclared(outline);
  if (!('api' in declared)) {
    const message =
      'This file is not a specification of operators: it has no WebIDL method that takes and returns a tensor. ' +
      'Name a Bikeshed source with such methods in <script type=idl> or <pre class=idl>.';
    return { ...EMPTY, findings: [error('not-a-specification', { file, start: 0, end: 0 }, [], message), ...declared] };
  }

  const { api, tables } = declared;
  const prose = steps ? proseOf(declared, onProgress) : undefined;
  const operators = [...declared.operators].map(([name, operator]) => {
    const algorithm = prose?.algorithms.get(name);
    return [name, algorithm ? { ...operator, algorithm } : operator] as const;
  });
  const url =
    metadata(outline, /^[ \t]*TR:[ \t]*(https?:\S+)/im) ?? metadata(outline, /^[ \t]*(?:ED|URL):[ \t]*(https?:\S+)/im);
  return {
    ...EMPTY,
    title: metadata(outline, /^[ \t]*Title:(.+)/im)?.trim(),
    dataTypes: api.dataTypes,
    links: { interface: api.builder, tensorInterface: api.tensor, dataTypeEnum: api.dataTypeEnum, url },
    tables: tables.map(({ table }) => table),
    operators: new Map(operators),
    steps: prose?.steps ?? EMPTY.steps,
    findings: [...merged([...declared.findings, ...checkDocument(declared)]), ...(prose?.findings ?? [])],
  };
}
