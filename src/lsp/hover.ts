// Computes hover text and go-to-definition for a position in a definition or a document.

import { type Hover, MarkupKind } from 'vscode-languageserver';
import { remember } from '../base/collections.js';
import { offsetIn, type SourceFile, type Span, spanAt, textOf, wordIn } from '../base/source.js';
import { realPath } from '../host/disk.js';
import { BUILTINS } from '../model/builtins.js';
import { formulasOf } from '../model/cell-expressions.js';
import { TypeChecker, type TypeContext } from '../model/check-types.js';
import { returning } from '../model/constructors.js';
import { type Explanation, type Note, printSteps, touches } from '../model/explanation.js';
import type { Specification } from '../model/specification.js';
import { type Expression, expressionsOf, operandsOf, type Routine, type Step } from '../model/steps.js';
import { describe, type Type, typeOfParameter, UNKNOWN } from '../model/types.js';
import { codeBlock, markdownHelpers } from '../render/markdown-markup.js';
import type { OpenFiles } from './open-files.js';

/** The names in scope, each with its role (such as "argument") and the position of its declaration. */
type Names = ReadonlyMap<string, { readonly role: string; readonly span: Span }>;

interface Body {
  readonly steps: readonly Step[];
  readonly names: Names;
  readonly variables: ReadonlyMap<string, Type>;
}

/** Finds the innermost expression at `offset`, and the names that are in scope there. */
function nodeAt(nodes: readonly Expression[], names: Names, offset: number): [Expression, Names] | undefined {
  const node = nodes.findLast(({ span }) => touches(span, offset));
  if (!node) return undefined;
  const inner = new Map(names);
  if (node.kind === 'comprehension' && !touches(node.list.span, offset)) {
    const between = spanAt(node.span.file, node.item.span.end, node.list.span.start);
    inner.set(node.variable, { role: 'variable', span: wordIn(between, node.variable) });
  }
  return nodeAt(operandsOf(node), inner, offset) ?? [node, inner];
}

function declaredBy(step: Step): string[] {
  if (step.kind === 'unpack') return [...step.names];
  return step.kind === 'assign' ? [textOf(step.target.span)] : [];
}

class Explainer implements TypeContext {
  /** The body of each shared function that was called, typed with the argument types of its first call. */
  readonly functions = new Map<Routine, Body>();
  readonly instances: TypeContext['instances'] = new Map();
  readonly inferred = new Map<Expression, Type>();
  readonly dataTypes: readonly string[];

  constructor(private readonly spec: Specification) {
    this.dataTypes = spec.dataTypes;
  }

  onInstance(routine: Routine, variables: ReadonlyMap<string, Type>): void {
    const spans = this.spec.functionHeads?.get(routine.name)?.parameters ?? [];
    const names = new Map(routine.parameters.map((own, at) => [own, { role: 'parameter', span: spans[at] as Span }]));
    remember(this.functions, routine, () => ({ steps: routine.body, names, variables }));
  }

  explain(body: Body, step: Step, offset: number): Explanation {
    const [names, variables] = [new Map(body.names), new Map(body.variables)];
    const earlier = body.steps.slice(0, body.steps.indexOf(step));
    for (const each of earlier) {
      for (const name of declaredBy(each)) names.set(name, { role: 'variable', span: wordIn(each.span, name) });
    }
    new TypeChecker(variables, this).steps([...earlier, step]);
    const variable = (name: string, role: string, span: Span, definition: Span, type = UNKNOWN): Explanation => ({
      span,
      definition,
      notes: [{ text: `The ${role} ${name} is ${describe(type)}.` }],
    });
    for (const name of declaredBy(step)) {
      const span = wordIn(step.span, name);
      if (touches(span, offset)) return variable(name, 'variable', span, span, variables.get(name));
    }

    const [node, seen] = nodeAt(expressionsOf(step), names, offset) ?? [];
    // A constant, type set or type variable was replaced by its expression, whose names are not the text under the
    // cursor.
    const known = node?.kind === 'name' && textOf(node.span) === node.name && seen?.get(node.name);
    if (node && known) return variable(textOf(node.span), known.role, node.span, known.span, this.inferred.get(node));
    if (node?.kind === 'call' || node?.kind === 'builtin') {
      const name = node.kind === 'call' ? node.routine.name : node.name;
      const span = wordIn(node.span, name);
      const code = node.kind === 'call' ? `${name}(${node.routine.parameters.join(', ')})` : BUILTINS[node.name].usage;
      const callee = node.kind === 'call' ? node.routine.callee : undefined;
      const what = callee ? 'An operator' : `A ${node.kind === 'call' ? 'shared' : 'built-in'} function`;
      const text = `${what}, which here gives ${describe(this.inferred.get(node) ?? UNKNOWN)}.`;
      const definition = node.kind === 'call' ? (callee ?? this.spec.functionHeads?.get(name))?.span : undefined;
      if (touches(span, offset)) return { span, definition, notes: [{ text, code }] };
    }
    return { span: step.span, notes: [{ text: 'Read as:', code: printSteps([step]) }] };
  }
}

/**
 * Returns each operator's steps, plus each expression in its cells, wrapped in a `return` step so that it can be
 * explained too.
 */
function bodiesOf({ operators, dataTypes }: Specification): Body[] {
  return [...operators.values()].flatMap(({ parameters, algorithm, decomposition, table }) => {
    const names = new Map(parameters.map(({ name, span }) => [name, { role: 'argument', span }]));
    const variables = new Map(parameters.map(({ name, type }) => [name, typeOfParameter(type, dataTypes)]));
    const cells = table ? formulasOf(table).map(returning) : [];
    const blocks = [algorithm, decomposition].map((each) => (each?.form === 'yaml' ? each.body : []));
    return [...blocks, ...cells].map((steps) => ({ steps, names, variables }));
  });
}

function explainDefinitions(spec: Specification, path: string, offset: number): Explanation | undefined {
  const explainer = new Explainer(spec);
  const bodies = bodiesOf(spec);
  if (path === spec.file.path)
    for (const { steps, variables } of bodies) new TypeChecker(new Map(variables), explainer).steps(steps);
  for (const body of [...bodies, ...explainer.functions.values()]) {
    const step = body.steps.find(({ span }) => span.file.path === path && touches(span, offset));
    if (step) return explainer.explain(body, step, offset);
  }
  return undefined;
}

/** Explains the text at `offset` in the file whose real path is `real`. */
export function explainAt(spec: Specification, real: string, offset: number): Explanation | undefined {
  const reals = new Map<string, string>();
  const isOpen = ({ path }: SourceFile): boolean => remember(reals, path, () => realPath(path)) === real;
  const document = spec.linked ?? spec;
  const inDocument = document.explain && offsetIn(document.file, isOpen, offset);
  if (inDocument !== undefined) return document.explain?.(inDocument);
  const file = [spec.file, ...spec.tables.map(({ span }) => span.file)].find(isOpen);
  return file && explainDefinitions(spec, file.path, offset);
}

export function hoverOf({ span, notes }: Explanation, open: OpenFiles, isMarkdown: boolean): Hover | undefined {
  if (notes.length === 0) return undefined;
  const write = ({ text, code }: Note): (string | undefined)[] =>
    isMarkdown ? [markdownHelpers.text(text), code && codeBlock(code)] : [text, code];
  const value = notes.flatMap(write).filter(Boolean).join('\n\n');
  const kind = isMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText;
  return { contents: { kind, value }, range: open.locationOf(span).range };
}
