import { RULE_GROUPS, type Rule, type RuleGroup } from '../../src/findings/registry.js';

const HEAD = `<!-- Generated from src/findings/registry.ts by \`npm run generate\`. -->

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

function section({ title, introduction, rules }: RuleGroup): string {
  const rows = Object.entries(rules).map(([id, rule]) => `| \`${id}\` | ${severityOf(rule)} | ${rule.manual} |`);
  const table = ['| Rule | Severity | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
  return [`## ${title}`, introduction, table].filter(Boolean).join('\n\n');
}

/** The text of docs/rules.md. */
export function rulesManual(): string {
  return `${[HEAD, ...RULE_GROUPS.map(section)].join('\n\n')}\n`;
}
