// Writes the Bikeshed sections of operators. A draft is returned only if optable can read it back without errors.
import { UsageError } from '../base/errors.js';
import { textOf } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { type Finding, isError, leavesOpen, newFinding, reporting } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import type { Table } from '../model/table.js';
import { namesOf } from '../render/draft/declarations.js';
import { type Draft, draftOf } from '../render/draft/draft.js';
import type { Templates } from '../render/engine.js';
import { readDocument } from '../workspace/document.js';

interface DraftOptions {
  /** The operators to draft. If this is absent, the draft is a whole document with every operator. */
  readonly ops?: readonly string[];
  readonly templates: Templates;
  /** The draft is read back with these templates, because a user's may depend on a document that we don't have. */
  readonly defaultTemplates: Templates;
}

interface Drafted {
  /** The text is absent if there are findings. */
  readonly text?: string;
  readonly findings: readonly Finding[];
  /** The options dictionaries that the text uses but doesn't declare, because another operator's section does. */
  readonly undeclared: readonly string[];
}

function tableOf({ operators }: Specification, op: string): Table {
  const table = operators.get(op)?.table;
  if (!table) throw new UsageError(`No definition has the operator \`${op}\`.${didYouMean(op, operators.keys())}`);
  return table;
}

/** Reads the drafted text back, and reports each table whose draft has an error or an unread part, at its definition. */
function misreadings(spec: Specification, draft: Draft, text: string): Finding[] {
  // The reader infers the tensor interface from a method that takes a tensor, so a dummy method is added if no operator
  // takes one. A description may link to an operator that is declared outside the draft.
  const { builder, tensor } = namesOf(spec);
  const takesOne = draft.families.some(({ table }) => table.inputs.length > 0);
  const isDrafted = (op: string): boolean => draft.families.some(({ table }) => table.ops.includes(op));
  // WebIDL escapes a keyword with `_`, so it can't declare a name that starts with one.
  const others = [...spec.operators.keys()].filter((op) => !isDrafted(op) && op[0] !== '_');
  const dummy = takesOne ? [] : [`${tensor} not-drafted(${tensor} input);`];
  const methods = [...dummy, ...others.map((op) => `undefined _${op}();`)].join(' ');
  const idl = `<script type=idl>\npartial interface ${builder} { ${methods} };\n</script>`;
  const { findings } = readDocument({ path: 'draft.bs', text: `${text}\n${idl}` });
  const faults = findings.filter((finding) => isError(finding) || leavesOpen(finding));
  return draft.families.flatMap(({ operators, table: { ops } }, at) => {
    const fault = faults.find((each) => each.ops.some((op) => ops.includes(op)) || (each.ops.length === 0 && at === 0));
    if (!fault) return [];
    const [words] = textOf(fault.span).split('\n');
    const message = `The draft of ${operators[0].name} would not be read as it is meant, at “${words}”: ${fault.message}`;
    return [newFinding('not-drafted', spec.operators.get(ops[0] as string)?.span ?? fault.span, message, { ops })];
  });
}

/** @throws UsageError, FindingError */
export function draft(spec: Specification, { ops, templates, defaultTemplates }: DraftOptions): Drafted {
  if (spec.kind !== 'definitions') {
    throw new UsageError(`${spec.file.path} is a document. Name a definitions folder, whose operators have \`steps\`.`);
  }
  const tables = ops ? [...new Set(ops.map((op) => tableOf(spec, op)))] : spec.tables;
  // Each table is first tried by itself, so that one run reports every table that can't be put into prose.
  const unworded = tables.flatMap((table) => {
    const problems: Finding[] = [];
    reporting(problems, () => draftOf(spec, [table]));
    return problems.map((finding) => ({ ...finding, ops: table.ops }));
  });
  if (unworded.length > 0) return { findings: unworded, undeclared: [] };

  const drafted = draftOf(spec, tables);
  // For reading back, the selected sections are drafted as if no others existed, so that they declare every dictionary.
  const alone = ops ? draftOf({ ...spec, tables }, tables) : drafted;
  const findings = misreadings(spec, alone, alone.write('document', defaultTemplates));
  if (findings.length > 0) return { findings, undeclared: [] };

  const declaredIn = ({ families }: Draft): string[] =>
    families.flatMap(({ declaresOptions, operators: [{ options }] }) =>
      declaresOptions && options ? options.dictionary : [],
    );
  const undeclared = declaredIn(alone).filter((name) => !declaredIn(drafted).includes(name));
  return { text: drafted.write(ops ? 'sections' : 'document', templates), findings, undeclared };
}
