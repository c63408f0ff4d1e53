// scripts/bundle.mjs runs this file on its own, so it imports nothing.

/** Strict, so that a misspelt field is an error and not a silent gap. */
export function settingsFor(escapeHtml: boolean, helpers: readonly string[] = []): CompileOptions {
  return {
    strict: true,
    noEscape: !escapeHtml,
    // Indenting an included template would shift the text of its `pre` elements.
    preventIndent: escapeHtml,
    knownHelpersOnly: true,
    knownHelpers: Object.fromEntries(helpers.map((name) => [name, true])),
  };
}

/** The default HTML templates by their text, as compiling them takes longer than filling them in. The bundle adds them. */
export const PRECOMPILED_HTML = new Map<string, TemplateSpecification>();
