import { isEqual } from '../../../base/deep-equal.js';
import { type Memo, MemoKey } from '../../../base/memo.js';
import type { Algorithm, Operator } from '../../../model/specification.js';
import { inheritanceChain, printType } from '../idl/declarations.js';
import type { Library } from './library.js';
import type { Definition } from './parse/find-definitions.js';
import type { Item } from './parse/step-list.js';
import { ReadingLog } from './reading-log.js';
import { translateMethod } from './translate/method.js';

const READINGS = new MemoKey<Reading>();

/** The result of translating one operator's steps. */
export interface Reading {
  readonly algorithm: Algorithm;
  readonly log: ReadingLog;
  /** This maps the operator's own definition, and each definition that it uses, to its top-level steps. */
  readonly consulted: ReadonlyMap<Definition, readonly Item[]>;
}

function readOperator(operator: Operator, method: Definition, library: Library): Reading {
  const log = new ReadingLog();
  library.consulted.length = 0;
  const algorithm = translateMethod(operator, method, library, log);
  const definitions = [...new Set(library.consulted)];
  const consulted = new Map(definitions.map((each) => [each, each.inline ? [] : library.itemsOf(each)]));
  return { algorithm, log, consulted };
}

/** Returns a reader that translates an operator again only if something that the translation depends on has changed. */
export function operatorReader(library: Library, memo: Memo): (operator: Operator, method: Definition) => Reading {
  const { idl, methods, outline } = library.input;
  const { file } = outline;
  const common = memo.intern('common', file.path, library.common);
  const byStart = new Map([...library.methods, ...library.definitions].map((each) => [each.span.start, each]));
  const holds = ({ consulted }: Reading): boolean =>
    [...consulted.keys()].every((definition) => isEqual(definition, byStart.get(definition.span.start)));
  return (operator, method) => {
    const declared = methods.get(operator.name);
    const options = inheritanceChain(idl, operator.options?.dictionary);
    const own = memo.intern('declared', `${file.path} ${operator.name}`, {
      operator,
      method,
      declared: declared && [declared.span, printType(declared.returns)],
      options: options.map(({ name, parent, members }) => [name, parent, ...members.keys()]),
    });
    const read = (): Reading => readOperator(own.operator, method, library);
    return memo.get(READINGS, `${file.path} ${operator.name}`, [common, own], read, holds);
  };
}
