import { tagAt } from '../read/bikeshed/markup/html.js';
import type { Outline } from '../read/bikeshed/outline.js';
import type { VariableUse } from '../read/bikeshed/prose/facts.js';
import { findingAt, forEachFact } from './shared/prose.js';

/** Whether `<var ignore>` or the metadata `Ignored Vars:` exempts the variable, as it does from Bikeshed's warning. */
function isIgnored({ name, span }: VariableUse, { text, metadata }: Outline): boolean {
  if (text.startsWith('<var', span.start) && tagAt(text, span.start).attributes.has('ignore')) return true;
  return (metadata.values.get('ignored vars') ?? []).some((names) => names.split(/\s*,\s*/).includes(name));
}

/** Every variable and parameter must be read. The options are exempt, as a method may have none that it needs. */
export const unusedVariable = forEachFact('variables', (fact, _, { outline }) =>
  fact.variables.flatMap((variable) => {
    const { name, span, type, read, isParameter } = variable;
    if (read || type.kind === 'options' || isIgnored(variable, outline)) return [];
    const what = isParameter ? `The parameter |${name}| is never read` : `|${name}| is set, but never read`;
    const message = `${what}. Use it where it was meant to be used, or remove it.`;
    return findingAt(fact, 'unused-variable', message, { span });
  }),
);
