import { type Checked, type CheckSettings, checkSource } from '../project/check-source.js';
import { statOf } from '../project/files.js';
import { findFiles } from '../project/find-files.js';
import { DEFINITION_FILES, linkedDocumentPath } from '../project/load-source.js';

/** Checks a source once for all the pages of a build, and again when a development server finds it edited. */
export function freshCheck(source: string, settings: CheckSettings): () => Promise<Checked> {
  let last: { readonly stamp: string; readonly checked: Promise<Checked> } | undefined;
  let document: { readonly path?: string; readonly stamp?: string } = {};

  const stampOf = (paths: readonly (string | undefined)[]): string =>
    JSON.stringify(paths.map((path) => path && [path, statOf(path)?.mtimeMs, statOf(path)?.size]));

  return () => {
    const files = statOf(source)?.isDirectory() ? findFiles(source, DEFINITION_FILES) : [source];
    const stamp = stampOf([...files, settings.baseline]);
    if (last?.stamp !== stamp || (document.path && document.stamp !== stampOf([document.path]))) {
      document = {};
      const checked = checkSource(source, settings).then((result) => {
        const path = linkedDocumentPath(source, result.spec);
        document = { path, stamp: stampOf([path]) };
        return result;
      });
      last = { stamp, checked };
    }
    return last.checked;
  };
}
