// Whoever has a finding's id should find its code by that name: in `src/rules/ID.ts`, or in the folder `src/rules/ID`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { RULES } from '../../src/findings/registry.js';

const words = (text) => text.trim().split(/\s+/);

/** These have no file. A reader reports them at the point where it can't read or resolve a text. */
const ONLY_FROM_READERS = words(`
  yaml-syntax text-cut step-syntax call-syntax unknown-key missing-key invalid-value invalid-cell invalid-name
  duplicate-name same-as-cycle recursive-function unknown-format no-operators
  unclosed-markup merge-conflict include-failed unread-markup idl-syntax not-a-specification ambiguous-step
`);

/** These have no file either. A command reports them at the point where it can't do its work. */
const ONLY_FROM_COMMANDS = words('not-checked not-drafted not-imported not-written template');

/**
 * These have a file, and are also reported for text that can't be read or resolved. The step language finds its unused
 * variables while it resolves their names.
 */
const ALSO_FROM_READERS = words(`
  input-limit step-fault table-structure unknown-name unread-step unused-variable wrong-arguments
`);

const root = fileURLToPath(new URL('../../src', import.meta.url));
const withFile = Object.keys(RULES).filter((id) => ![...ONLY_FROM_READERS, ...ONLY_FROM_COMMANDS].includes(id));

/** Matches an id that is passed or assigned, as in `newFinding('id', …)`. A comparison or a verdict does not count. */
const USE = /(?:\(\s*|\(\w+, |rule: |\w(?<!verdict) = )'([a-z-]+)'/g;

const uses = readdirSync(root, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .flatMap((name) => {
    const literals = readFileSync(join(root, name), 'utf8').matchAll(USE);
    const [folder, entry] = name.replace(/\.ts$/, '').split(/[\\/]/);
    const owner = folder === 'rules' ? entry : undefined;
    return [...literals].flatMap(([, id]) => (withFile.includes(id) ? { id, name, owner } : []));
  });

test('src/rules has one entry for each id, and two folders that serve them all', () => {
  const entries = readdirSync(join(root, 'rules')).map((name) => name.replace(/\.ts$/, ''));
  expect(entries.sort()).toEqual([...withFile, 'apply', 'shared'].sort());
});

test("each id is reported by the code under its name, and not by another rule's", () => {
  const elsewhere = uses.filter(({ id, owner }) => (owner ? owner !== id : !ALSO_FROM_READERS.includes(id)));
  // In these places the word is a noun in a message or the name of a field, and not an id.
  expect(elsewhere.map(({ id, owner, name }) => `${owner ?? name}: ${id}`).sort()).toEqual([
    'cli/reporters/text.ts: emulation',
    'cli/reporters/text.ts: example',
    'doc-missing: example',
    'read/yaml/read-table-file.ts: decomposition',
    'render/page/entry-view.ts: decomposition',
  ]);
  expect(withFile.filter((id) => !uses.some((use) => use.id === id && use.owner === id))).toEqual([]);
});
