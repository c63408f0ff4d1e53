// Computes hover text and go-to-definition for a position in a definition or a document.

import { type Hover, MarkupKind } from 'vscode-languageserver';
import { offsetIn, type SourceFile, type Span, spanAt, textOf, wordIn } from '../base/source.js';
import { present } from '../base/wording.js';
import { realPath } from '../host/disk.js';
import { BUILTINS } from '../model/builtins.js';
import { formulasOf } from '../model/cell-expressions.js';
import { TypeChecker } from '../model/check-types.js';
import { returning } from '../model/constructors.js';
import { type Explanation, type Note, printSteps, touches } from '../model/explanation.js';
import type { Operator, Specification } from '../model/specification.js';
import { type Expression, expressionsOf, operandsOf, routinesIn, type Step } from '../model/steps.js';
import { describe, itemOf, type Type, typeOfParameter, UNKNOWN } from '../model/types.js';
import { codeBlock, markdownHelpers } from '../render/markdown-markup.js';
import type { OpenFiles } from './open-files.js';

/** The names in scope, each with its role (such as "argument") and the position of its declaration. */
type Names = Map<string, { readonly role: string; readonly span: Span }>;

type Known = Pick<Specification, 'functionHeads'> & { readonly inferred: ReadonlyMap<Expression, Type> };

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

function declaredBy(step: Step): [name: string, span: Span][] {
  if (step.kind === 'unpack') return step.names.map((name) => [name, wordIn(step.span, name)]);
  return step.kind === 'assign' ? [[textOf(step.target.span), step.target.span]] : [];
}

function explainStep(step: Step, names: Names, offset: number, { inferred, functionHeads }: Known): Explanation {
  const typeOf = (node: Expression): Type => inferred.get(node) ?? UNKNOWN;
  const variable = (role: string, span: Span, definition: Span, type: Type): Explanation => {
    const text = `The ${role} ${textOf(span)} is ${describe(type)}.`;
    return { span, definition, notes: [{ text }] };
  };
  const declared = declaredBy(step).find(([, span]) => touches(span, offset))?.[1];
  if (declared && 'value' in step) {
    const type = typeOf(step.value);
    return variable('variable', declared, declared, step.kind === 'unpack' ? itemOf(type) : type);
  }

  const [node, seen] = nodeAt(expressionsOf(step), names, offset) ?? [];
  // A constant, type set or type variable was replaced by its expression, whose names are not the text under the
  // cursor.
  const known = node?.kind === 'name' && textOf(node.span) === node.name && seen?.get(node.name);
  if (node && known) return variable(known.role, node.span, known.span, typeOf(node));
  if (node?.kind === 'call' || node?.kind === 'builtin') {
    const name = node.kind === 'call' ? node.routine.name : node.name;
    const span = wordIn(node.span, name);
    const code = node.kind === 'call' ? `${name}(${node.routine.parameters.join(', ')})` : BUILTINS[node.name].usage;
    const callee = node.kind === 'call' ? node.routine.callee : undefined;
    const what = callee ? 'An operator' : `A ${node.kind === 'call' ? 'shared' : 'built-in'} function`;
    const text = `${what}, which here gives ${describe(typeOf(node))}.`;
    const definition = node.kind === 'call' ? (callee ?? functionHeads?.get(name))?.span : undefined;
    if (touches(span, offset)) return { span, definition, notes: [{ text, code }] };
  }
  return { span: step.span, notes: [{ text: 'Read as:', code: printSteps([step]) }] };
}

/** Lists an operator's steps, and each expression of its cells as a `return` step, so that it is explained too. */
function blocksOf({ algorithm, decomposition, table }: Operator): (readonly Step[])[] {
  const blocks = [algorithm, decomposition].map((each) => (each?.form === 'yaml' ? each.body : []));
  return [...blocks, ...(table ? formulasOf(table).map(returning) : [])];
}

function explainDefinitions(spec: Specification, path: string, offset: number): Explanation | undefined {
  const { operators, dataTypes, functionHeads } = spec;
  const context = { dataTypes, instances: new Map(), inferred: new Map(), functionHeads };
  const isHere = ({ span }: Step): boolean => span.file.path === path && touches(span, offset);
  for (const operator of operators.values()) {
    for (const steps of blocksOf(operator)) {
      // A shared function has the types of its first call.
      const routine = routinesIn(steps).find(({ callee, body }) => !callee && body.some(isHere));
      const body = routine?.body ?? steps;
      const step = body.find(isHere);
      if (!step) continue;
      const types = new Map(operator.parameters.map(({ name, type }) => [name, typeOfParameter(type, dataTypes)]));
      new TypeChecker(types, context).steps(steps);
      // The steps may reach the function only through another operator, whose own steps give it its types.
      if (!expressionsOf(step).some((node) => context.inferred.has(node))) continue;
      const spans = (routine && functionHeads?.get(routine.name)?.parameters) ?? [];
      const names: Names = routine
        ? new Map(spans.map((span, at) => [routine.parameters[at] as string, { role: 'parameter', span }]))
        : new Map(operator.parameters.map(({ name, span }) => [name, { role: 'argument', span }]));
      const earlier = body.slice(0, body.indexOf(step));
      for (const [name, span] of earlier.flatMap(declaredBy)) names.set(name, { role: 'variable', span });
      return explainStep(step, names, offset, context);
    }
  }
  return undefined;
}

/** Explains the text at `offset` in the file whose real path is `real`. */
export function explainAt(spec: Specification, real: string, offset: number): Explanation | undefined {
  const isOpen = ({ path }: SourceFile): boolean => realPath(path) === real;
  const document = spec.linked ?? spec;
  const inDocument = document.explain && offsetIn(document.file, isOpen, offset);
  if (inDocument !== undefined) return document.explain?.(inDocument);
  const file = [spec.file, ...spec.tables.map(({ span }) => span.file)].find(isOpen);
  return file && explainDefinitions(spec, file.path, offset);
}

export function hoverOf({ span, notes }: Explanation, open: OpenFiles, isMarkdown: boolean): Hover | undefined {
  if (notes.length === 0) return undefined;
  const write = ({ text, code }: Note): string[] =>
    isMarkdown ? present(markdownHelpers.text(text), code && codeBlock(code)) : present(text, code);
  const kind = isMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText;
  return { contents: { kind, value: notes.flatMap(write).join('\n\n') }, range: open.locationOf(span).range };
}
