const namesIn = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))];

/** Gives everything that the sections define a new name, so that the copy's operators are its own. */
function renamed(sections, suffix) {
  const rename = (text, before, names, after) =>
    text.replace(new RegExp(`(?<=${before})(?:${names.join('|')})(?=${after})`, 'g'), `$&${suffix}`);
  const methods = namesIn(sections, /<dfn method for=\w+>(\w+)\(/g);
  const types = namesIn(sections, /^(?:dictionary|enum) (\w+)/gm);
  const algorithms = [
    ...namesIn(sections, /To <dfn[^>]*data-lt="([^"]+)"/g),
    ...namesIn(sections, /To <dfn[^>]*>([^<]+)</g),
  ];
  let text = rename(sections, 'Builder/|Builder>|MLOperand>? ', methods, '\\(');
  text = rename(text, 'Limits ', methods, ';');
  text = text.replace(/<dl [^>]*dfn-for="?MLOpSupportLimits.*?<\/dl>/gs, (list) => rename(list, '<dfn>', methods, '<'));
  text = rename(text, '\\b', types, '\\b');
  text = rename(text, '[=/">]', algorithms, '[=|"<]');
  return text.replace(/(?:tensor-limits|api-mlgraphbuilder)-[\w-]+/g, `$&-${suffix.toLowerCase()}`);
}

/** Returns WebNN's document with its operators' sections, which are four fifths of its text, repeated `times` times. */
export function scaleDocument(text, times) {
  const start = text.lastIndexOf('\n### ', text.search(/<table id=["']?tensor-limits-/));
  const end = start + text.slice(start).search(/\n.*\n====/);
  const sections = text.slice(start, end);
  const copies = Array.from({ length: times - 1 }, (_, index) => renamed(sections, `Copy${index + 1}`));
  return text.slice(0, end) + copies.join('') + text.slice(end);
}
