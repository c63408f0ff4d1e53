// Drafts operators' sections, and gives none out before it has read them back.
import { UsageError } from '../base/errors.js';
import { textOf } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { type Finding, FindingError, isError, leavesOpen, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { namesOf } from '../render/draft/declarations.js';
import { type Draft, draftOf } from '../render/draft/draft.js';
import type { Templates } from '../render/engine.js';
import { readDocument } from '../workspace/document.js';

interface DraftOptions {
  /** Without them, the draft is a whole document. */
  readonly ops?: readonly string[];
  readonly templates: Templates;
  /** The draft is read back in these, as a user's may rely on a document that is not at hand. */
  readonly defaultTemplates: Templates;
}

interface Drafted {
  /** Absent if there are findings. */
  readonly text?: string;
  readonly findings: readonly Finding[];
  /** The options dictionaries that the text uses, and leaves to the sections of other operators. */
  readonly undeclared: readonly string[];
}

function tablesOf(spec: Specification, ops: readonly string[]): Table[] {
  const tables = ops.map((op) => {
    const table = spec.operators.get(op)?.table;
    if (!table)
      throw new UsageError(`No definition has the operator \`${op}\`.${didYouMean(op, spec.operators.keys())}`);
    return table;
  });
  return [...new Set(tables)];
}

/** What keeps the drafted document from being read as it was meant, placed at the definitions. */
function misreadings(spec: Specification, draft: Draft, text: string): Finding[] {
  // The reader knows the tensor's type by a method that takes one, and the drafted operators may take none.
  const { builder, tensor } = namesOf(spec);
  const method = `<script type=idl>\npartial interface ${builder} { ${tensor} not-drafted(${tensor} input); };\n</script>`;
  const takesOne = draft.families.some(({ table }) => table.inputs.length > 0);
  const { findings } = readDocument({ path: 'draft.bs', text: takesOne ? text : `${text}\n${method}` });
  const faults = findings.filter((finding) => isError(finding) || leavesOpen(finding));
  return draft.families.flatMap(({ operators, table: { ops } }, at) => {
    const fault = faults.find((each) => each.ops.some((op) => ops.includes(op)) || (each.ops.length === 0 && at === 0));
    if (!fault) return [];
    const [words] = textOf(fault.span).split('\n');
    const message = `The draft of ${operators[0].name} would not be read as it is meant, at “${words}”: ${fault.message}`;
    return [newFinding('not-drafted', spec.operators.get(ops[0] as string)?.span ?? fault.span, message, { ops })];
  });
}

/** Each table's own reason, so that one run names them all. */
function refusals(spec: Specification, tables: readonly Table[]): Finding[] {
  return tables.flatMap((table) => {
    try {
      draftOf(spec, [table]);
      return [];
    } catch (error) {
      if (error instanceof FindingError) return [{ ...error.finding, ops: table.ops }];
      throw error;
    }
  });
}

/** @throws UsageError, TemplateError */
export function draft(spec: Specification, { ops, templates, defaultTemplates }: DraftOptions): Drafted {
  if (spec.kind !== 'definitions') {
    throw new UsageError(`${spec.file.path} is a document. Name a definitions folder, whose operators have \`steps\`.`);
  }
  const tables = ops ? tablesOf(spec, ops) : spec.tables;
  const unworded = refusals(spec, tables);
  if (unworded.length > 0) return { findings: unworded, undeclared: [] };

  const drafted = draftOf(spec, tables);
  // Read alone, the sections must declare every dictionary.
  const alone = ops ? draftOf({ ...spec, tables }, tables) : drafted;
  const findings = misreadings(spec, alone, alone.document(defaultTemplates));
  if (findings.length > 0) return { findings, undeclared: [] };

  const declaredIn = ({ families }: Draft): string[] =>
    families.flatMap(({ declaresOptions, operators: [{ options }] }) =>
      declaresOptions && options ? options.dictionary : [],
    );
  const undeclared = declaredIn(alone).filter((name) => !declaredIn(drafted).includes(name));
  return { text: ops ? drafted.sections(templates) : drafted.document(templates), findings, undeclared };
}
