// Turns the type checker's faults into findings that are worded for the step language.

import { textOf } from '../base/source.js';
import { counted, didYouMean, listed } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { respelling } from '../findings/fix.js';
import type { TypeFault } from '../model/check-types.js';
import type { Expression } from '../model/steps.js';
import { describe, fits, MAX_LIST_DEPTH, type Type } from '../model/types.js';

function quoted({ span }: Expression): string {
  const text = textOf(span).replace(/\s+/g, ' ');
  return text.length > 40 ? 'this' : `\`${text}\``;
}

function advice(found: Type, wanted: Type): string {
  if (found.kind === 'tensor' && wanted.kind === 'list') return ' Add `.shape` for its dimensions.';
  if (found.kind === 'tensor' && wanted.kind === 'text') return ' Add `.type` for its data type.';
  if (found.kind === 'tensor' && wanted.kind === 'number') return ' Add `.rank` or `.size` for a number.';
  if (found.kind === 'list' && wanted.kind === 'tensor')
    return ' Take one item with `[0]`, or build one with `tensor`.';
  if (found.kind === 'list' && wanted.kind === 'bool') return ' Put it in `all(…)` or `any(…)`.';
  if (wanted.kind === 'list' && fits(found, wanted.item)) return ' Put it in square brackets to make a list.';
  return '';
}

export function typeError(fault: TypeFault, dataTypes: readonly string[]): Finding {
  const { node } = fault;
  const { span } = node;
  switch (fault.kind) {
    case 'misfit': {
      const { found, wanted, callee } = fault;
      const needs = callee ? `\`${callee}\` needs ${describe(wanted)} here` : `Expected ${describe(wanted)}`;
      const message = `${needs}, but ${quoted(node)} is ${describe(found)}.${advice(found, wanted)}`;
      return newFinding(callee ? 'wrong-arguments' : 'step-fault', span, message);
    }
    case 'unlikeBranches': {
      const message = `\`then\` gives ${describe(fault.ifTrue)}, but \`else\` gives ${describe(fault.ifFalse)}. Make them the same kind.`;
      return newFinding('step-fault', span, message);
    }
    case 'wrongLength': {
      const message = `${counted(fault.names, 'name')} cannot take a list of ${counted(fault.items, 'item')}.`;
      return newFinding('step-fault', span, message);
    }
    case 'impossibleText': {
      const { text, values } = fault;
      const message = `${quoted(node)} is compared with a value that can only be ${listed(values)}.`;
      return newFinding('unknown-name', span, message + didYouMean(text, values), respelling(span, text, values));
    }
    case 'noDataType': {
      const hint = didYouMean(fault.text, dataTypes) || ` The data types are ${listed(dataTypes, 'and')}.`;
      const message = `\`${fault.text}\` is not a data type.${hint}`;
      return newFinding('unknown-name', span, message, respelling(span, fault.text, dataTypes));
    }
    case 'notConstant': {
      const message = `Only a constant input has a \`value\`, and ${quoted(node)} may be another tensor. Write \`constant: true\` on the input.`;
      return newFinding('unknown-name', span, message);
    }
    case 'ranged': {
      const message = `${quoted(node).replace(/^t/, 'T')} holds a size that depends on the data, which can only go into an output's shape. Compute and compare the ends first, and then give them to \`between\`.`;
      return newFinding('step-fault', span, message);
    }
    case 'tooDeep': {
      const message = `Lists nest deeper here than the limit of ${MAX_LIST_DEPTH}. Flatten them.`;
      return newFinding('input-limit', span, message);
    }
  }
}
