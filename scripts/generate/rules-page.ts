import { RULE_GROUPS } from '../../src/findings/registry/index.js';
import type { Rule, RuleGroup } from '../../src/findings/registry/rule.js';

const HEAD = `<!-- Generated from src/findings/registry by \`npm run generate\`. -->

# Rules

Every finding has one of these ids. One cause gives one finding, which lists all the operators that it affects.

- An error fails \`check\`, and a warning fails it with \`--strict\`. An error in the definitions also
  [stops \`render\` and \`sync\`](commands.md#render).
- "Verdict" is what a finding in an operator's table or steps makes of that operator: the worst of \`failed\`, \`unread\`
  and \`undecided\` stands, and with none it has \`passed\`. A finding in a description, an example or running text changes
  no verdict.`;

function severityOf({ severity, onlyWith, alsoLinked, passesStrict, stopsWriting }: Rule): string {
  const notes = [
    onlyWith && `with \`--${onlyWith}\`${alsoLinked ? ' or a linked document' : ''}`,
    passesStrict && 'passes `--strict`',
    severity === 'error' && !stopsWriting && "doesn't stop writing",
  ];
  return [severity, ...notes].filter(Boolean).join(', ');
}

function section({ title, introduction, rules }: RuleGroup): string {
  const rows = Object.entries(rules).map(
    ([id, rule]) => `| \`${id}\` | ${severityOf(rule)} | ${rule.verdict ?? ''} | ${rule.manual} |`,
  );
  const table = ['| Rule | Severity | Verdict | Meaning |', '| --- | --- | --- | --- |', ...rows].join('\n');
  return [`## ${title}`, introduction, table].filter(Boolean).join('\n\n');
}

/** The text of docs/rules.md. */
export function rulesManual(): string {
  return `${[HEAD, ...RULE_GROUPS.map(section)].join('\n\n')}\n`;
}
