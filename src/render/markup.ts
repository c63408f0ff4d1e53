import type { Root } from 'mdast';
import type { Part } from '../english/word-parts.js';
import type { LinkTarget } from '../read/markdown/link-targets.js';

/** Marked-up text as a template gets it: `{{x}}` writes it unchanged, and `{{#if x}}` is false where it is empty. */
export type Marked = string | { toHTML(): string };

/** How one format writes what the templates are given. */
export interface Markup {
  /** With `linked`, terms and operators lead to their places on the reference page. */
  words(parts: readonly Part[], linked: boolean): Marked;
  prose(tree: Root): Marked;
  /** `links` has the anchor of each shared function, by name. */
  steps(text: string, form: 'yaml' | 'prose', links: ReadonlyMap<string, string>): Marked;
  anchorOf(target: LinkTarget): string;
}

export const typeSetAnchor = (name: string): string => `type-set-${name}`;
