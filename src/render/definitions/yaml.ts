import { Document, type Node, YAMLSeq } from 'yaml';
import { isNum, toPlain } from '../../base/number.js';
import { isList, type Value } from '../../model/value.js';

/** Keys in order. Those whose value is undefined are left out. */
export type Entries = readonly (readonly [key: string, value: unknown])[];

export function mapOf(entries: Entries): Map<string, unknown> | undefined {
  const present = entries.filter(([, value]) => value !== undefined);
  return present.length > 0 ? new Map(present) : undefined;
}

/** `[a, b]`, on one line. */
export function flowList(items: readonly unknown[]): Node {
  return Object.assign(new YAMLSeq(), { flow: true, items: [...items] });
}

export function yamlValue(value: Value): unknown {
  if (isList(value)) return flowList(value.map(yamlValue));
  return isNum(value) ? toPlain(value) : value;
}

/** With no line end after it. */
export function printYaml(value: unknown, flow = false): string {
  const document = new Document(value, { aliasDuplicateObjects: false, flow });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}

/** With the comment by which an editor's YAML support finds `schema`. */
export function yamlFile(schema: string, entries: Entries): string {
  return `# yaml-language-server: $schema=${schema}\n${printYaml(mapOf(entries))}\n`;
}
