import { RULES, type Rule, type RuleId } from '../../src/findings/registry.js';
import { SECTIONS, type Section } from './rule-meanings.js';

const HEAD = `<!-- Generated from scripts/generate/rule-meanings.ts by \`npm run generate\`. -->

# Rules

Every finding has one of these ids. A cause is reported once, with all the operators that it affects.

- An error fails \`check\`, and a warning fails it with \`--strict\`. An error in the definitions also
  [stops \`render\` and \`sync\`](commands.md#render).
- Each operator gets a verdict. An error in its table or steps makes it \`failed\`, unless the rule is marked "no verdict".
  Otherwise it is \`unread\` or \`undecided\`, in that order, if it has a warning so marked, and else \`passed\`. Findings in
  descriptions, examples and running text change no verdict.`;

function severityOf({ severity, verdict, onlyWith, alsoLinked, passesStrict, stopsWriting }: Rule): string {
  const isError = severity === 'error';
  const notes = [
    isError ? !verdict && 'no verdict' : verdict && `\`${verdict}\``,
    onlyWith && `with \`--${onlyWith}\`${alsoLinked ? ' or a linked document' : ''}`,
    passesStrict && 'passes `--strict`',
    isError && !stopsWriting && "doesn't stop writing",
  ];
  return [severity, ...notes].filter(Boolean).join(', ');
}

function section({ title, introduction, meanings }: Section): string {
  const rows = Object.entries(meanings).map(
    ([id, text]) => `| \`${id}\` | ${severityOf(RULES[id as RuleId])} | ${text} |`,
  );
  const table = ['| Rule | Severity | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
  return [`## ${title}`, introduction, table].filter(Boolean).join('\n\n');
}

/** The text of docs/rules.md. */
export function rulesManual(): string {
  return `${[HEAD, ...SECTIONS.map(section)].join('\n\n')}\n`;
}
