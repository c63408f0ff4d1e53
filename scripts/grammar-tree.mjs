// Writes a grammar as a syntax tree for src/english/matcher.ts to run. The tree is JSON, which loads much faster than
// object literals do, so its code and its patterns stand in lists beside it.

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function patternOf({ parts, inverted }) {
  return `/[${inverted ? '^' : ''}${parts.map((part) => [part].flat().map(escaped).join('-')).join('')}]/`;
}

/**
 * `labels` maps each label in scope to its slot. A labelled element of a sequence adds its label for the later
 * elements.
 */
function treeOf(node, labels, rule) {
  const inner = (child = node.expression) => treeOf(child, labels, rule);
  const code = (scope) =>
    rule.code.push(`({${[...scope].map(([name, slot]) => `${slot}:${name}`)}})=>{${node.code}\n}`) - 1;
  const oneOf = (pattern) => ({ type: 'class', pattern: rule.patterns.push(pattern) - 1 });
  switch (node.type) {
    case 'literal':
      if (node.ignoreCase) break;
      return { type: 'literal', value: node.value };
    case 'class':
      return oneOf(patternOf(node));
    case 'any':
      return oneOf('/./s');
    case 'rule_ref':
      return { type: 'rule_ref', name: node.name };
    case 'choice':
      return { type: 'choice', nodes: node.alternatives.map((option) => inner(option)) };
    case 'sequence':
    case 'labeled':
    case 'action': {
      const body = node.type === 'action' ? node.expression : node;
      const elements = body.type === 'sequence' ? body.elements : [body];
      const scope = new Map(labels);
      const slots = [];
      const nodes = elements.map((element) => {
        const tree = treeOf(element.type === 'labeled' ? element.expression : element, scope, rule);
        if (element.label) scope.set(element.label, rule.slots);
        slots.push(element.label ? rule.slots++ : -1);
        return tree;
      });
      const pick = elements.flatMap((element, index) => (element.pick || element === node ? index : []));
      return { type: 'sequence', nodes, slots, pick, code: node.type === 'action' ? code(scope) : undefined };
    }
    case 'group':
      return inner();
    case 'semantic_and':
    case 'semantic_not':
      return { type: 'predicate', holds: node.type === 'semantic_and', code: code(labels) };
    case 'simple_and':
    case 'simple_not':
      return { type: 'lookahead', node: inner(), matches: node.type === 'simple_and' };
    case 'zero_or_more':
      return { type: 'repeated', node: inner(), min: 0 };
    case 'one_or_more':
      return { type: 'repeated', node: inner(), min: 1 };
    case 'repeated': {
      const { min, max, delimiter } = node;
      if ([min ?? max, max].some(({ type }) => type !== 'constant')) break;
      const gap = delimiter ? inner(delimiter) : undefined;
      return { type: 'repeated', node: inner(), min: (min ?? max).value, max: max.value ?? undefined, gap };
    }
    case 'optional':
    case 'text':
    case 'named':
      return { type: node.type, node: inner() };
  }
  throw new Error(`The matcher cannot run the ${node.type} at ${node.location.source}:${node.location.start.line}.`);
}

export const TREE_DECLARATIONS = `import type { Grammar, Place } from '../matcher.js';
export function grammar(place: Place, options: object): Grammar;
`;

export function grammarTree({ initializer, rules }, cached) {
  const [code, patterns] = [[], []];
  const trees = rules.map(({ name, expression }) => {
    const node = treeOf(expression, new Map(), { slots: 0, code, patterns });
    return [name, cached.includes(name) ? { type: 'cached', node } : node];
  });
  const setup = [initializer].flat().map((each) => each.code);
  const json = JSON.stringify(JSON.stringify(Object.fromEntries(trees)));
  return `const RULES = ${json};
export function grammar({ text, offset, range }, options) {
${setup.join('\n')}
return { rules: JSON.parse(RULES), patterns: [${patterns}], code: [${code.join(',\n')}] };
}
`;
}
