import { groupBy } from '../base/collections.js';
import type { LocatedText } from '../base/source.js';
import { printAttributeType } from '../language/attribute-type.js';
import { isOperand, type Specification } from '../model/specification.js';
import { type Table, variableIn } from '../model/table.js';
import { formatValue } from '../model/value.js';
import { shownType } from './display-names.js';
import type { Marked } from './engine.js';

/** The attributes of a table's operators. `only` names the members of a family that have one, unless all do. */
export function attributeViews(
  spec: Specification,
  table: Table,
  prose: (text?: LocatedText) => Marked,
): { description: Marked }[] {
  const operators = table.ops.flatMap((op) => spec.operators.get(op) ?? []);
  const shown = (code: string): string => code.replace(/"(?:[^"\\]|\\.)*"|[\w.-]+/g, (word) => shownType(word, spec));
  const all = operators.flatMap(({ name: op, parameters }) =>
    parameters
      .filter((parameter) => !isOperand(parameter))
      .map(({ name, type, optional, default: value }) => {
        const typed = table.typedAttributes?.find((row) => row.name === name);
        const written = printAttributeType(type).replace(/\[.*\]/, shown);
        const initial = value === undefined ? '' : shown(formatValue(value, spec.dataTypes));
        return { op, view: { name, type: (typed && variableIn(typed.types)) ?? written, optional, default: initial } };
      }),
  );
  return [...groupBy(all, ({ view }) => JSON.stringify(view)).values()].map((same) => ({
    ...same[0].view,
    only: same.length < operators.length ? same.map(({ op }) => op) : [],
    description: prose(spec.documentation.get(table)?.argumentDescriptions.get(same[0].view.name)),
  }));
}
