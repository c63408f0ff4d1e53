// Types into a language server that runs as a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { parse } from 'yaml';
import { env } from './measure.mjs';

const REPORT_MEMORY = fileURLToPath(new URL('report-memory.cjs', import.meta.url));
const EARLY = 10;
const VALIDATES = /^( *)1\. If \[=MLGraphBuilder\/validating operand=\] with \[=this=\] and (?:any of )?\|(\w+)\|/;

/**
 * Finds the lines before which a step can be inserted. That step indexes past the end of a shape, unless it is guarded.
 */
export function placesInDocument(path) {
  let isInMethod = false;
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((text, line) => {
      if (text.includes('<dfn')) isInMethod = text.includes('<dfn method');
      const [, margin, name] = VALIDATES.exec(text) ?? [];
      if (!isInMethod || !name || !text.includes('throw')) return [];
      const step = (size, isGuarded) => {
        const guard = isGuarded ? `|${name}|'s [=MLOperand/rank=] is greater than 5 and ` : '';
        const test = `${guard}|${name}|'s [=MLOperand/shape=][5] is ${size}`;
        return `${margin}1. If ${test}, then [=exception/throw=] a {{TypeError}}.\n`;
      };
      return [{ path, line: line + 1, step, rule: 'step-fault' }];
    });
}

/** Finds the lines before which a value can be added to an enum other than that of the data types. */
export function enumsInDocument(path) {
  const lines = readFileSync(path, 'utf8').split('\n');
  const step = (serial) => `  "added${serial}",\n`;
  return lines.flatMap((text, at) => (/^enum (?!\w*DataType)\w+ \{$/.test(text) ? { path, line: at + 1, step } : []));
}

export function placesInFolder(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /(?<!optable)\.yaml$/.test(name));
  return names.sort().map((name) => {
    const path = join(folder, name);
    const text = readFileSync(path, 'utf8');
    const [first, { variadic }] = Object.entries(parse(text, { merge: true }).inputs).find(([, row]) => !row.optional);
    const input = variadic ? `${first}[0]` : first;
    const step = (size, isGuarded) =>
      `  require ${isGuarded ? `${input}.rank <= 5 or ` : ''}${input}.shape[5] != ${size}\n`;
    return { path, line: text.split('\n').indexOf('steps: |') + 1, step, rule: 'step-fault' };
  });
}

/** Gives the time of each edit in the first round of `places`, and the server's memory early and at the end. */
export async function measureEditing([node, bin], places, count) {
  const args = ['--expose-gc', '--require', REPORT_MEMORY, bin, 'lsp', '--stdio'];
  const server = spawn(node, args, { env, stdio: ['pipe', 'pipe', 'inherit', 'ipc'] });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const uriOf = (path) => pathToFileURL(path).href;
  let awaited;
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }) => {
    if (uri === awaited.uri && version === awaited.version) awaited.resolve(diagnostics);
  });
  const diagnosticsAfter = (method, params) =>
    new Promise((resolve) => {
      awaited = { ...params.textDocument, resolve };
      connection.sendNotification(`textDocument/${method}`, params);
    });
  const memory = async () => {
    server.send('memory');
    return (await once(server, 'message'))[0];
  };
  connection.listen();

  try {
    await connection.sendRequest('initialize', { capabilities: {}, initializationOptions: { baseline: false } });
    await connection.sendNotification('initialized', {});
    const opened = new Set();
    const edited = new Set();
    const times = [];
    let early;
    for (let edit = 0; edit < count; edit++) {
      const place = places[(edit >> 1) % places.length];
      const uri = uriOf(place.path);
      if (!opened.has(uri)) {
        const text = readFileSync(place.path, 'utf8');
        await diagnosticsAfter('didOpen', { textDocument: { uri, languageId: '', version: 0, text } });
        opened.add(uri);
      }
      const line =
        place.line + [...edited].filter((other) => other.path === place.path && other.line < place.line).length;
      const range = { start: { line, character: 0 }, end: { line: line + Number(edited.has(place)), character: 0 } };
      edited.add(place);
      const isGuarded = edit % 2 === 1;
      const contentChanges = [{ range, text: place.step(1000 + edit, isGuarded) }];
      const start = performance.now();
      const found = await diagnosticsAfter('didChange', { textDocument: { uri, version: edit + 1 }, contentChanges });
      if (edit < 2 * places.length) times.push(performance.now() - start);
      if (
        place.rule &&
        found.some((each) => each.code === place.rule && each.range.start.line === line) === isGuarded
      ) {
        throw new Error(`${place.path}:${line + 1}: the diagnostics are not those of the edit.`);
      }
      if (edit + 1 === EARLY) early = await memory();
    }
    return { times, early, late: await memory() };
  } finally {
    server.kill();
  }
}
