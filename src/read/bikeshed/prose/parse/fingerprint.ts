import type { Token } from '../../../../english/tokens.js';
import type { Item } from './step-list.js';

const FILLERS = new Set([',', '.', ':', 'then']);

/** Two rounds of FNV-1a. It only has to notice an honest edit. */
function digest(text: string): string {
  return [0x811c9dc5, 0x2545f491]
    .map((seed) => {
      let hash = seed;
      for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
      return (hash >>> 0).toString(16).padStart(8, '0');
    })
    .join('');
}

/**
 * Changes with any word, number or nesting of the steps, and with the algorithms that they call.
 * Variables' names, links, notes and the punctuation between clauses leave it as it is.
 */
export function fingerprint(
  parameters: readonly string[],
  items: readonly Item[],
  tokensOf: (item: Item) => readonly Token[],
  fingerprintOfTerm: (key: string) => string,
): string {
  const variables = new Map(parameters.map((name, index) => [name, index]));
  const spell = ({ word, text, target = '', unclosed }: Token): string => {
    if (word === '<algorithm>') return fingerprintOfTerm(target);
    if (word !== '<variable>') return word === '<number>' || word === '<string>' ? word + text : word;
    if (!variables.has(text)) variables.set(text, variables.size);
    return `${unclosed ? '?' : '$'}${variables.get(text)}`;
  };
  const spellItem = (item: Item): string => {
    const words = tokensOf(item).filter(({ word }) => !FILLERS.has(word));
    return `${words.map(spell).join(' ')}{${item.children.map(spellItem).join('')}}`;
  };
  return digest(`${parameters.length}${items.map(spellItem).join('')}`);
}
