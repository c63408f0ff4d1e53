import type { Link } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import type { Specification } from '../../model/specification.js';

export interface LinkTarget {
  readonly kind: 'operator' | 'term';
  /** The name as its definition spells it, which may differ from the link's spelling. */
  readonly name: string;
}

/** The operators and glossary terms that a description may link to. */
export interface LinkTargets {
  /** This includes operators that were skipped or have errors, so that links to them are not reported as broken. */
  readonly operators: ReadonlySet<string>;
  /** Looks for an operator first, then a term. A link can write `term-NAME` for a term that an operator hides. */
  find(name: string): LinkTarget | undefined;
}

/** Turns a text into an anchor name, as "Data Type" into `data-type`. */
export function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join('-');
}

export function withoutBrackets(name: string): string {
  return name.replace(/\(\)$/, '');
}

/** Gives the name that `[text](#name)` or `[name]()` refers to, or undefined for an external link. */
export function linkedName(link: Link): string | undefined {
  if (link.url === '' || link.url === '#') return withoutBrackets(plainText(link));
  return link.url.startsWith('#') ? link.url.slice(1) : undefined;
}

export function linkTargets(spec: Specification): LinkTargets {
  const operators = new Set([...spec.operators.keys(), ...(spec.skippedOperators ?? [])]);
  const terms = new Map([...spec.glossary.keys()].map((term) => [slug(term), term]));
  return {
    operators,
    find(name) {
      if (operators.has(name)) return { kind: 'operator', name };
      const anchor = slug(name);
      const term = spec.glossary.has(name) ? name : (terms.get(anchor) ?? terms.get(anchor.replace(/^term-/, '')));
      return term === undefined ? undefined : { kind: 'term', name: term };
    },
  };
}
