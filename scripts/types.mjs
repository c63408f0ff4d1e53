// Writes the type declarations of the public entry points, and of nothing else, to dist/types.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
const emitted = mkdtempSync(join(tmpdir(), 'optable-types-'));
try {
  const flags = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', emitted];
  execFileSync(process.execPath, [tsc, ...flags], { stdio: 'inherit' });
  rmSync('dist/types', { recursive: true, force: true });
  const reached = new Set(['index.d.ts', 'remark/index.d.ts']);
  for (const name of reached) {
    cpSync(join(emitted, 'src', name), join('dist/types', name));
    for (const [, path] of readFileSync(join(emitted, 'src', name), 'utf8').matchAll(
      /(?:from |import\()['"](\..*?)\.js['"]/g,
    )) {
      reached.add(join(dirname(name), `${path}.d.ts`));
    }
  }
} finally {
  rmSync(emitted, { recursive: true });
}
