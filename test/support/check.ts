import { Memo } from '../../src/base/memo.js';
import { documentationFindings } from '../../src/rules/apply/descriptions.js';
import { checkInSteps } from '../../src/workspace/check.js';

/** What `Workspace.check` gives, with no promise. */
export function checkSpecification(spec, options = {}) {
  const steps = checkInSteps(spec, { ...options, descriptionRules: documentationFindings }, new Memo());
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
