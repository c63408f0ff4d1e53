// Finds each operator's steps among the document's method algorithms.

import { groupBy } from '../../../base/collections.js';
import { didYouMean } from '../../../base/wording.js';
import { argumentNames, type Operator } from '../../../model/specification.js';
import { sectionOf as sectionAt } from '../outline.js';
import type { Library } from './library.js';
import type { Definition } from './parse/find-definitions.js';
import type { ReadingLog } from './reading-log.js';

/** Pairs each operator with its steps. One with none takes unclaimed steps in its section, as probably misnamed. */
export function matchMethods(library: Library, log: ReadingLog): Map<Operator, Definition> {
  const { operators, outline } = library.input;
  const sectionOf = ({ span }: Operator | Definition): number => sectionAt(outline, span);
  const placeOf = ({ span }: Definition, operator: Operator) => ({ span, algorithm: span, operator, reached: true });
  const byName = groupBy(library.methods, ({ names }) => names[0]);
  const matches = new Map<Operator, Definition>();
  for (const operator of operators.values()) {
    const named = byName.get(operator.name) ?? [];
    const own = named.find((method) => sectionOf(method) === sectionOf(operator)) ?? named[0];
    if (own) matches.set(operator, own);
  }
  const taken = new Set(matches.values());
  const bySection = groupBy(library.methods, sectionOf);
  for (const operator of [...operators.values()].filter((candidate) => !matches.has(candidate))) {
    const isMisnamed = (method: Definition): boolean =>
      operators.has(method.names[0]) ||
      didYouMean(method.names[0], [operator.name]) !== '' ||
      library.formalsOf(method).length === argumentNames(operator).length;
    let method = bySection.get(sectionOf(operator))?.find((each) => !taken.has(each) && isMisnamed(each));
    if (!method) {
      const message = `No steps were found for ${operator.name}(), so it is not checked. Add “The <dfn method>${operator.name}(…)</dfn> method steps are:” and a numbered list.`;
      log.report({ rule: 'unread-step', span: operator.span, message, cause: operator.name }, operator.name);
      continue;
    }
    taken.add(method);
    // Two algorithms in one section have the same name. If this operator is declared first, the first algorithm is the
    // misnamed one.
    const namesake = operators.get(method.names[0]);
    const earlier = namesake && matches.get(namesake);
    if (earlier && sectionOf(earlier) === sectionOf(method) && operator.span.start < namesake.span.start) {
      matches.set(namesake, method);
      method = earlier;
    }
    matches.set(operator, method);
    log.facts.push({ kind: 'misnamedSteps', name: method.names[0], ...placeOf(method, operator) });
  }
  for (const method of library.methods.filter((candidate) => !taken.has(candidate))) {
    const operator = operators.get(method.names[0]);
    const first = operator && matches.get(operator);
    // Steps with a different number of arguments belong to an overload, and are not a duplicate.
    if (!first || library.formalsOf(first).length !== library.formalsOf(method).length) continue;
    log.facts.push({ kind: 'doubledSteps', first: first.span, ...placeOf(method, operator) });
  }
  return matches;
}
