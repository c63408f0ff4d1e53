import { type Checked, type CheckSettings, checkSource } from '../host/check-source.js';
import { linkedDocumentPath } from '../host/load-source.js';
import { stampOf } from '../host/watch.js';

/** Checks a source once for all the pages of a build, and again when a development server finds it edited. */
export function freshCheck(source: string, settings: CheckSettings): () => Promise<Checked> {
  let last: { readonly stamp: string; readonly checked: Promise<Checked> } | undefined;
  let document: { readonly path?: string; readonly stamp?: string } = {};

  return () => {
    const stamp = stampOf(source) + (settings.baseline ? stampOf(settings.baseline) : '');
    if (last?.stamp !== stamp || (document.path && document.stamp !== stampOf(document.path))) {
      document = {};
      const checked = checkSource(source, settings).then((result) => {
        const path = linkedDocumentPath(source, result.spec);
        document = { path, stamp: path && stampOf(path) };
        return result;
      });
      last = { stamp, checked };
    }
    return last.checked;
  };
}
