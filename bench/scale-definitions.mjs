import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';

/** Shifts the letters of plain words, so that no summary reads as pasted from another. Code and links stay. */
function reworded(markdown, shift) {
  const shifted = (letter) => String.fromCharCode(97 + ((letter.charCodeAt(0) - 97 + shift) % 26));
  return markdown.replace(/(`[^`]*`|\[[^\]]*\])|[a-z]/g, (letter, kept) => kept ?? shifted(letter));
}

/**
 * Copies a table under new names. It adds a unique requirement that always holds, so that no two copies can share a
 * proof.
 */
function copyOf(table, copy, serial) {
  const suffix = `Copy${copy}`;
  const [name, input] = Object.entries(table.inputs ?? {}).find(([, { optional }]) => !optional) ?? [];
  const unique = name ? `require ${name}${input.variadic ? '[0]' : ''}.rank != -${1000 + serial}\n` : '';
  const members = Object.entries(table.members ?? {}).map(([op, text]) => [op + suffix, reworded(text, copy)]);
  const { decomposition } = table;
  const renamed = (byMember) => Object.fromEntries(Object.entries(byMember).map(([op, text]) => [op + suffix, text]));
  return {
    ...table,
    decomposition: typeof decomposition === 'object' ? renamed(decomposition) : decomposition,
    op: [table.op].flat().map((op) => op + suffix),
    id: table.id && `${table.id}-${copy}`,
    summary: reworded(table.summary, copy),
    members: table.members && Object.fromEntries(members),
    steps: unique + table.steps,
    examples: table.examples.map(({ call, gives }) => ({ call: call.replace('(', `${suffix}(`), gives })),
  };
}

/** Writes `times` copies of each table of `source` to the folder `target`, and returns `target`. */
export function scaleDefinitions(source, target, times) {
  cpSync(source, target, { recursive: true });
  const names = readdirSync(source, { recursive: true }).filter(
    (name) => name.endsWith('.yaml') && name !== 'optable.yaml',
  );
  for (const [index, name] of names.entries()) {
    const table = parse(readFileSync(join(source, name), 'utf8'), { merge: true });
    for (let copy = 1; copy < times; copy++) {
      const text = stringify(copyOf(table, copy, index * times + copy), { lineWidth: 0 });
      writeFileSync(join(target, name.replace('.yaml', `-${copy}.yaml`)), text);
    }
  }
  return target;
}
