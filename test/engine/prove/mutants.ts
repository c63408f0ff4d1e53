// Small edits to an operator, of the kinds that an editor makes by mistake.
import { nodesIn, operandsOf, routinesIn } from '../../../src/model/steps.js';

const OTHER_COMPARISONS = {
  '<': ['<=', '>'],
  '<=': ['<', '=='],
  '>': ['>=', '<'],
  '>=': ['>', '=='],
  '==': ['!=', '<=', '>='],
  '!=': ['=='],
};
const OTHER_ARITHMETIC = { '+': ['-'], '-': ['+'], '*': ['+'], and: ['or'], or: ['and'] };

/** A copy of a tree with one node replaced, or dropped from its list. Spans, values and untouched parts are shared. */
function replaced(tree, node, replacement, copies = new Map()) {
  if (tree === node) return replacement;
  if (typeof tree !== 'object' || tree === null || 'file' in tree) return tree;
  if (!copies.has(tree)) {
    const entries = Object.entries(tree).map(([key, value]) => [key, replaced(value, node, replacement, copies)]);
    const changed = entries.some(([key, value]) => value !== tree[key]);
    const copy = Array.isArray(tree) ? entries.flatMap(([, value]) => value ?? []) : Object.fromEntries(entries);
    copies.set(tree, changed ? copy : tree);
  }
  return copies.get(tree);
}

const shifted = (node, by) => ({
  kind: 'binary',
  operator: '+',
  left: node,
  right: { kind: 'literal', value: by, span: node.span },
  span: node.span,
});

function cellEdits({ inputs, outputs, typeVariables = [], combinations = [] }, dataTypes) {
  const edits = combinations
    .flatMap(({ cells }) => cells)
    .map((node) => {
      const { types } = typeVariables.find(({ variable }) => variable === node.variable);
      return { kind: 'cell', node, replacement: { ...node, types: types.slice(-1) } };
    });
  for (const row of [...inputs, ...outputs]) {
    const { types, ranks } = row;
    const others = inputs
      .slice(0, inputs.includes(row) ? inputs.indexOf(row) : undefined)
      .map(({ name }) => ({ kind: 'same', as: name }));
    const typeCells = [
      { kind: 'any' },
      { kind: 'list', types: dataTypes.slice(0, 1) },
      ...others.slice(0, 2),
      ...typeVariables,
    ];
    if (types.variable && others[0])
      typeCells.push({ kind: 'list', types: dataTypes.slice(0, 1), sameAs: [others[0].as] });
    const rankCells = [{ kind: 'range', min: 0 }, { kind: 'range', min: 1 }, ...others.slice(0, 2)];
    if (ranks.kind === 'range') {
      rankCells.push(
        { kind: 'range', min: ranks.min, max: (ranks.max ?? 3) + 1 },
        { ...ranks, min: Math.max(0, ranks.min - 1) },
      );
    }
    const [only, second] = ranks.kind === 'formula' ? ranks.alternatives : [];
    if (only && !only.to && !second) {
      const formulas = [shifted(only.from, 1), ...operandsOf(only.from).slice(0, 1)];
      rankCells.push(...formulas.map((from) => ({ ...ranks, alternatives: [{ from }] })));
    }
    for (const [old, cells] of [
      [types, typeCells],
      [ranks, rankCells],
    ]) {
      const differs = (cell) =>
        Object.keys({ ...cell, ...old }).some((key) => key !== 'span' && cell[key] !== old[key]);
      for (const cell of cells.filter(differs)) {
        edits.push({ kind: 'cell', node: old, replacement: { ...cell, span: old.span } });
      }
    }
  }
  return edits;
}

/** An edit inside an algorithm that is proved equal to a built-in would leave that proof in place, although it is void. */
function provedNodes(body) {
  return new Set(routinesIn(body).flatMap((routine) => (routine.standIn ? nodesIn(routine.body) : [])));
}

function stepEdits({ body }) {
  const edits = [];
  for (const node of nodesIn(body)) {
    if (node.kind === 'require') edits.push({ kind: 'dropped requirement', node, replacement: undefined });
    for (const [kind, others] of [
      ['comparison', OTHER_COMPARISONS],
      ['arithmetic', OTHER_ARITHMETIC],
    ]) {
      for (const operator of (node.kind === 'binary' && others[node.operator]) || []) {
        edits.push({ kind, node, replacement: { ...node, operator } });
      }
    }
    const cuts = node.kind === 'builtin' && ['take', 'drop', 'range'].includes(node.name);
    const index = cuts ? node.args.at(-1) : node.kind === 'index' && node.index;
    for (const by of index ? [1, -1] : []) edits.push({ kind: 'index', node: index, replacement: shifted(index, by) });
  }
  const proved = provedNodes(body);
  return edits.filter(({ node }) => !proved.has(node));
}

/** One mutant of the given kind, or of any kind if the operator has none of that. */
export function mutantOf(operator, dataTypes, kind, random) {
  const edits = [...cellEdits(operator.table, dataTypes), ...stepEdits(operator.algorithm)];
  const preferred = edits.filter((edit) => edit.kind === kind);
  const edit = random.oneOf(preferred.length > 0 ? preferred : edits);
  const { table, algorithm } = replaced(
    { table: operator.table, algorithm: operator.algorithm },
    edit.node,
    edit.replacement,
  );
  return { edit, operator: { ...operator, table, algorithm } };
}

export const MUTATION_KINDS = ['cell', 'comparison', 'index', 'dropped requirement', 'arithmetic'];
