import type { Argument, Bindings, Signature } from '../../../model/code.js';
import { type Api, itemName, returnsList } from '../idl/api.js';
import { type Declarations, type Field, type Method, membersOf, namesIn, printType } from '../idl/declarations.js';
import { parameterOf } from '../idl/operators.js';
import { modelOf } from '../idl/types.js';

/** A document that declares no member of its tensor interface is taken to have these. */
const USUAL_ACCESSORS: Bindings['accessors'] = [
  { name: 'dataType', gives: 'dataType', isMethod: false },
  { name: 'shape', gives: 'shape', isMethod: false },
];

/** Collects what the WebIDL says about the builder and its tensors. */
export function readBindings(idl: Declarations, api: Api): Bindings {
  const argumentOf = (field: Field): Argument => {
    const { name, type, optional, default: value } = parameterOf(field, idl, api);
    const { missing } = modelOf(field, idl, api);
    const typeName = printType(field.resolved);
    const isDictionary = idl.dictionaries.has(typeName) && !field.dictionary;
    return {
      name,
      type,
      optional,
      default: value,
      typeName,
      nullable: field.resolved.nullable,
      variadic: field.variadic ?? false,
      opaque: type.kind === 'string' && typeName !== 'any' && missing.includes(`any \`${typeName}\``),
      members: isDictionary ? membersOf(idl, typeName).map(argumentOf) : undefined,
    };
  };
  const signatureOf = (method: Method): Signature => {
    const args = method.args.map(argumentOf);
    if (itemName(method.returns) !== api.tensor) return { args, returns: 'other' };
    return { args, returns: returnsList(method) ? 'tensors' : 'tensor' };
  };
  const accessorOf = (name: string, type: Field['resolved'], isMethod: boolean): Bindings['accessors'][number] => {
    if (type.idlType === api.dataTypeEnum) return { name, gives: 'dataType', isMethod };
    const isShape = type.generic !== '' && namesIn(type).some((item) => item.endsWith('long'));
    return { name, gives: isShape && /shape|dim|size/i.test(name) ? 'shape' : undefined, isMethod };
  };
  const tensor = idl.interfaces.get(api.tensor);
  const accessors = [
    ...(tensor?.attributes ?? []).map(({ name, resolved }) => accessorOf(name, resolved, false)),
    ...[...(tensor?.methods.values() ?? [])].flat().map(({ name, returns }) => accessorOf(name, returns, true)),
  ];
  return {
    builder: api.builder,
    methods: new Map([...api.methods].map(([name, overloads]) => [name, overloads.map(signatureOf)])),
    accessors: accessors.length > 0 ? accessors : USUAL_ACCESSORS,
    interfaces: [...idl.interfaces.keys()],
    unread: [...idl.unread],
  };
}
