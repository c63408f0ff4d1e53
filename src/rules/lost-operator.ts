import { didYouMean } from '../base/wording.js';
import { namesIn, printType } from '../read/bikeshed/idl/declarations.js';
import { holdsTensor, takesTensor } from '../read/bikeshed/idl/operators.js';
import { methodsNamedBy } from '../read/bikeshed/tables/read-table.js';
import { documentRule } from './shared/document.js';

/** A method is an operator only if it returns a tensor, so a typo in that type would silently turn off its checks. */
export const lostOperator = documentRule('lost-operator', ({ idl, api, operators, tables, report }) => {
  const tabled = new Set(tables.flatMap(({ grid }) => methodsNamedBy(grid)));
  const isDeclared = (name: string): boolean =>
    idl.interfaces.has(name) || idl.dictionaries.has(name) || idl.enums.has(name);
  const isMisspelt = (name: string): boolean => !isDeclared(name) && didYouMean(name, [api.tensor]) !== '';
  for (const [name, overloads] of api.methods) {
    const [method] = overloads;
    if (!method || operators.has(name) || overloads.some(({ returns }) => holdsTensor(returns, idl, api))) continue;
    const isMeant = tabled.has(name) || (takesTensor(method, idl, api) && namesIn(method.returns).some(isMisspelt));
    const message = `${name}() returns \`${printType(method.returns)}\`, so it is not checked as an operator. Make it return \`${api.tensor}\`, or a sequence of them.`;
    if (isMeant) report(method.span, message);
  }
});
