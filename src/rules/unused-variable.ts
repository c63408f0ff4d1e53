import { tagAt } from '../read/bikeshed/markup/html.js';
import type { Outline } from '../read/bikeshed/outline.js';
import type { Recorded } from '../read/bikeshed/prose/facts.js';
import { factRule } from './shared/prose.js';

/** Whether `<var ignore>` or the metadata `Ignored Vars:` exempts the variable, as it does from Bikeshed's warning. */
function isIgnored({ name, span }: Recorded<'unused'>, { text, metadata }: Outline): boolean {
  if (text.startsWith('<var', span.start) && tagAt(text, span.start).attributes.has('ignore')) return true;
  return (metadata.values.get('ignored vars') ?? []).some((names) => names.split(/\s*,\s*/).includes(name));
}

/** Every variable and parameter must be read. The options are exempt, as a method may have none that it needs. */
export const unusedVariable = factRule('unused-variable', 'unused', (fact, report, { declared }) => {
  const { name, type, isParameter } = fact;
  if (type.kind === 'options' || isIgnored(fact, declared.outline)) return;
  const what = isParameter ? `The parameter |${name}| is never read` : `|${name}| is set, but never read`;
  report(`${what}. Use it where it was meant to be used, or remove it.`);
});
