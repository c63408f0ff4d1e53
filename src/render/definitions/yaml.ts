import { Document, isMap, isScalar, type Node, visit, YAMLSeq } from 'yaml';
import { isNum, toPlain } from '../../base/number.js';
import { isList, type Value } from '../../model/value.js';

/** The keys of a YAML mapping with their values, in order. A key whose value is undefined is not written. */
export type Fields = Readonly<Record<string, unknown>>;

/** Gives undefined for an empty mapping. Pass users' names in a `Map`, since an object would reorder numeric keys. */
export function mapOf(fields: Fields | Map<string, unknown>): Map<string, unknown> | undefined {
  const entries = fields instanceof Map ? [...fields] : Object.entries(fields);
  const present = entries.filter(([, item]) => item !== undefined);
  return present.length > 0 ? new Map(present) : undefined;
}

/** Makes a list that prints on one line, as `[a, b]`. */
export function flowList(items: readonly unknown[]): Node {
  return Object.assign(new YAMLSeq(), { flow: true, items: [...items] });
}

export function yamlValue(value: Value): unknown {
  if (isList(value)) return flowList(value.map(yamlValue));
  return isNum(value) ? toPlain(value) : value;
}

/** Prints a value as YAML, with no final line end. In the `failsafe` schema every scalar is a string. */
export function printYaml(value: unknown, flow = false, schema: 'core' | 'failsafe' = 'core'): string {
  const document = new Document(value, { aliasDuplicateObjects: false, flow, schema });
  // The required cells of an operand share a line, which makes a folder a fifth shorter.
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && key.value === 'required' && isMap(value)) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}

/** Prints a whole file. Its first line is the comment that tells an editor's YAML support where the JSON Schema is. */
export function yamlFile(schema: string, fields: Fields): string {
  return `# yaml-language-server: $schema=${schema}\n${printYaml(mapOf(fields))}\n`;
}
