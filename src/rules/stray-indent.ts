import { mostCommon } from '../base/collections.js';
import { covers } from '../base/source.js';
import { counted } from '../base/wording.js';
import { type Item, levelOf } from '../read/bikeshed/prose/parse/step-list.js';
import { proseRule } from './shared/prose.js';

function describe(margin: string): string {
  const runs = margin.match(/\t+| +|[^ \t]+/g) ?? [];
  const nounOf = (run: string): string => ({ '\t': 'tab', ' ': 'space' })[run.charAt(0)] ?? 'other blank';
  return runs.map((run) => counted(run.length, nounOf(run))).join(' and ') || 'nothing';
}

/** Sibling steps must be indented alike, and substeps must follow a step that introduces them. */
export const strayIndent = proseRule('stray-indent', ({ stepLists, algorithms, declared: { outline }, report }) => {
  const { indent } = outline.metadata;
  const reads = (item: Item | undefined, pattern: RegExp): boolean =>
    item?.role === 'step' && pattern.test(outline.text.slice(item.span.start, item.span.end));
  const opsAt = ({ span }: Item): string[] =>
    [...algorithms].flatMap(([op, algorithm]) => (covers(algorithm.span, span) ? op : []));
  /** Two indentations have the same key if they are the same level to Bikeshed and the same width on screen. */
  const keyOf = ({ margin = '' }: Item): string =>
    `${levelOf(margin, indent)} ${margin.replaceAll('\t', ' '.repeat(indent)).length}`;

  const check = (items: readonly Item[], parent?: Item): void => {
    const steps = items.filter(({ role }) => role === 'step');
    const usualKey = mostCommon(steps.map(keyOf));
    const usual = steps.find((step) => keyOf(step) === usualKey);
    for (const [index, step] of steps.entries()) {
      const before = steps[index - 1];
      // After a step that ends in a colon, different whitespace suggests a substep, as the author's tabs may be wider.
      const isMeantBelow = before?.children.length === 0 && before.margin !== step.margin && reads(before, /:$/);
      if (keyOf(step) === usualKey && !isMeantBelow) continue;
      const other = keyOf(step) === usualKey ? before : usual;
      const message = `This step is indented by ${describe(step.margin ?? '')}, but Bikeshed publishes it beside steps that are indented by ${describe(other?.margin ?? '')}: one level is a tab or ${counted(indent, 'space')}. Indent it by whole levels, or set \`Indent:\` in the metadata.`;
      report(step.span, message, { ops: opsAt(step) });
    }
    const isComplete = reads(parent, /\.$/) && !reads(parent, /\b(?:steps|substeps|follow\w*)\b/);
    // A remark such as "If that fails, …" is often indented under the complete step that it refers to.
    const remark = reads(parent, /^If\b/) ? /^(?:Otherwise|Else|Note|If th(?:at|is))\b/i : /^(?:If|Note|Assert)\b/i;
    if (steps[0] && isComplete && !reads(steps[0], remark)) {
      const message =
        'This step is indented under one that is complete, so it is published as its substep. Outdent it, or end that step with a colon.';
      report(steps[0].span, message, { ops: opsAt(steps[0]) });
    }
    for (const item of items) check(item.children, item);
  };
  for (const items of stepLists) check(items);
});
