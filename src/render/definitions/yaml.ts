import { Document, type Node, YAMLSeq } from 'yaml';
import { isNum, toPlain } from '../../base/number.js';
import { isList, type Value } from '../../model/value.js';

/** The entries of a YAML mapping, in order. An entry whose value is undefined is not written. */
export type Entries = readonly (readonly [key: string, value: unknown])[];

export function mapOf(entries: Entries): Map<string, unknown> | undefined {
  const present = entries.filter(([, value]) => value !== undefined);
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

/** Prints a value as YAML, with no final line end. */
export function printYaml(value: unknown, flow = false): string {
  const document = new Document(value, { aliasDuplicateObjects: false, flow });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}

/** Prints a whole file. Its first line is the comment that tells an editor's YAML support where the JSON Schema is. */
export function yamlFile(schema: string, entries: Entries): string {
  return `# yaml-language-server: $schema=${schema}\n${printYaml(mapOf(entries))}\n`;
}
