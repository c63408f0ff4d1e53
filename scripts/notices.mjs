import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const text = texts.join('\n\n') || `${license} licence, by ${author?.name ?? author ?? 'its contributors'}.`;
  return `## ${name} ${version}\n\n${text}\n`;
}

/** The licences of the packages that these bundled files come from. */
export function noticesFor(paths) {
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const head = '# Third-party notices\n\noptable includes code from these packages.\n';
  return [head, ...[...folders].map(noticeOf).sort()].join('\n');
}
