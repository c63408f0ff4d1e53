/** The elements under a hast node with one of the tag names, or all of them. */
export function elements(node, ...tags) {
  return (node.children ?? []).flatMap((child) => {
    const wanted = child.type === 'element' && (tags.length === 0 || tags.includes(child.tagName));
    return wanted ? [child, ...elements(child, ...tags)] : elements(child, ...tags);
  });
}

const rawText = (node) => node.value ?? (node.children ?? []).map(rawText).join('');

/** The text under a hast or mdast node, spaced as a reader sees it. */
export function textIn(node) {
  return rawText(node).replace(/\s+/g, ' ').trim();
}

/** A parse5 node and all that is under it. */
export function* nodesIn(node) {
  yield node;
  for (const child of node.childNodes ?? []) yield* nodesIn(child);
}
