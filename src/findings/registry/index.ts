import { COMMANDS } from './commands.js';
import { DEFINITIONS, DESCRIPTIONS, TABLES } from './definitions.js';
import { DOCUMENT } from './document.js';
import { GRAPH } from './graph.js';
import { COMPARISON, PROOF } from './proof.js';
import type { Rule } from './rule.js';
import { STEPS } from './steps.js';

/** In the manual's order. */
export const RULE_GROUPS = [
  PROOF,
  TABLES,
  COMPARISON,
  STEPS,
  GRAPH,
  DOCUMENT,
  DEFINITIONS,
  DESCRIPTIONS,
  COMMANDS,
] as const;

type IdsOf<Group> = Group extends { readonly rules: infer Rules } ? keyof Rules : never;

/** A released id keeps its meaning, as baselines store it. A new kind of fault gets a new one. */
export type RuleId = IdsOf<(typeof RULE_GROUPS)[number]>;

export const RULES: Readonly<Record<RuleId, Rule>> = Object.assign({}, ...RULE_GROUPS.map(({ rules }) => rules));

/** For an id that a user's file gives, which may be none of this release. */
export function ruleNamed(id: string): Rule | undefined {
  return Object.hasOwn(RULES, id) ? RULES[id as RuleId] : undefined;
}
