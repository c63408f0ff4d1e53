import type { Table } from '../model/table.js';

/** A document's ids may hold anything, so what a file system would read as more than a name is spelt in hex. */
export function tablePath({ id }: Table, extension: string): string {
  const name = id.replace(/^\.|[^\p{L}\p{N}_.-]/gu, (character) => `%${character.codePointAt(0)?.toString(16)}`);
  return `tables/${name}.${extension}`;
}
