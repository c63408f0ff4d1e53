import type { Link } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import type { Specification } from '../../model/specification.js';

export interface LinkTarget {
  readonly kind: 'operator' | 'term';
  /** As it is defined. */
  readonly name: string;
}

/** What a description may link to. */
export interface LinkTargets {
  /** Also those that were skipped or could not be read, so that one fault causes no other. */
  readonly operators: ReadonlySet<string>;
  /** An operator comes first. `term-NAME` means a term that has an operator's name. */
  find(name: string): LinkTarget | undefined;
}

/** Lower case, with hyphens between the words. */
export function slug(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join('-');
}

export function withoutBrackets(name: string): string {
  return name.replace(/\(\)$/, '');
}

/** The name that `[text](#name)` or `[name]()` refers to. Any other link leads out of the specification. */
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
      const term = spec.glossary.has(name)
        ? name
        : (terms.get(slug(name)) ?? terms.get(slug(name).replace(/^term-/, '')));
      return term === undefined ? undefined : { kind: 'term', name: term };
    },
  };
}
