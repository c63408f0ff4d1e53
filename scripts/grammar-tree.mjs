// Writes a grammar as a syntax tree, with its code as functions, for src/english/matcher.ts to run.

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function patternOf({ parts, inverted }) {
  return `/[${inverted ? '^' : ''}${parts.map((part) => [part].flat().map(escaped).join('-')).join('')}]/`;
}

/** `labels` are those in scope, with their slots. An element of a sequence adds its own for those after it. */
function write(node, labels, slots) {
  const object = (type, fields) => `{type:'${type}',${fields}}`;
  const inner = (child = node.expression) => write(child, new Map(labels), slots);
  const code = (scope) => `code({${[...scope].map(([name, slot]) => `${slot}:${name}`)}}){${node.code}\n}`;
  const repeated = (min, max, more = '') => object('repeated', `node:${inner()},min:${min},max:${max},${more}`);
  switch (node.type) {
    case 'literal':
      if (node.ignoreCase) break;
      return object('literal', `value:${JSON.stringify(node.value)}`);
    case 'class':
      return object('class', `pattern:${patternOf(node)}`);
    case 'any':
      return object('class', 'pattern:/./s');
    case 'rule_ref':
      return object('rule_ref', `name:'${node.name}'`);
    case 'choice':
      return object('choice', `nodes:[${node.alternatives.map((option) => inner(option))}]`);
    case 'sequence': {
      const pick = node.elements.flatMap((element, index) => (element.pick ? index : []));
      return object('sequence', `nodes:[${node.elements.map((each) => write(each, labels, slots))}],pick:[${pick}]`);
    }
    case 'group':
      return inner();
    case 'labeled': {
      const written = inner();
      if (!node.label) return written;
      labels.set(node.label, slots.next);
      return object('labeled', `node:${written},slot:${slots.next++}`);
    }
    case 'action': {
      const scope = new Map(labels);
      return object('action', `node:${write(node.expression, scope, slots)},${code(scope)}`);
    }
    case 'semantic_and':
    case 'semantic_not':
      return object('predicate', `holds:${node.type === 'semantic_and'},${code(labels)}`);
    case 'simple_and':
    case 'simple_not':
      return object('lookahead', `node:${inner()},matches:${node.type === 'simple_and'}`);
    case 'zero_or_more':
      return repeated(0, Infinity);
    case 'one_or_more':
      return repeated(1, Infinity);
    case 'repeated': {
      const { min, max, delimiter } = node;
      if ([min ?? max, max].some(({ type }) => type !== 'constant')) break;
      return repeated((min ?? max).value, max.value ?? Infinity, delimiter ? `gap:${inner(delimiter)}` : '');
    }
    case 'optional':
    case 'text':
    case 'named':
      return object(node.type, `node:${inner()}`);
  }
  throw new Error(`The matcher cannot run the ${node.type} at ${node.location.source}:${node.location.start.line}.`);
}

export const TREE_DECLARATIONS = `import type { Node, Place } from '../matcher.js';
export function grammar(place: Place, options: object): Record<string, Node>;
`;

export function grammarTree({ initializer, rules }, cached) {
  const written = rules.map(({ name, expression }) => {
    const node = write(expression, new Map(), { next: 0 });
    return `${name}:${cached.includes(name) ? `{type:'cached',node:${node}}` : node}`;
  });
  const setup = [initializer].flat().map(({ code }) => code);
  return `export function grammar({ text, offset, range }, options) {${setup.join('\n')}\nreturn {${written.join(',\n')}};}\n`;
}
