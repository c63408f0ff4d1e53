// A person's texts, each with a mark such as `mine7`, and the changes that editors make around them.
import { isMap, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { DOCUMENT, F32, I8, N } from './document.js';

export const marksIn = (text) => [...new Set(text.match(/mine\d+/g))].sort();
export const tagsIn = (text) => text.match(/<(?:em|code)>/g)?.sort();
export const LINE_ENDS = ['\n', '\n', '\r\n', '\r'].map((end) => (text) => text.replaceAll('\n', end));

function marker({ integer }) {
  let count = 1000 * integer(1, 99_999);
  return () => `mine${count++}`;
}

/** The same definitions in a random layout, with comments, descriptions, anchors and aliases. */
export function annotatedYaml(text, random) {
  const { chance, oneOf } = random;
  const mark = marker(random);
  const document = parseDocument(text, { schema: 'failsafe' });
  for (const section of ['inputs', 'attributes', 'outputs']) {
    for (const { value } of document.get(section)?.items ?? []) {
      const words = oneOf([`Of ${mark()}, too.`, `See ${mark()}.\n\n# No comment.\n`]);
      if (chance(0.15)) value.items.push(document.createPair('x-note', oneOf([`Ask ${mark()}`, [mark(), 'b']])));
      if (chance(0.4)) value.items.unshift(document.createPair('description', words));
    }
  }
  const earlier = new Map();
  visit(document, {
    Pair(_, pair) {
      const { key, value } = pair;
      if (!['types', 'ranks', 'required'].includes(key.value)) return undefined;
      const twin = earlier.get(JSON.stringify(value));
      if (!twin) earlier.set(JSON.stringify(value), value);
      if (!twin || !chance(0.3)) return undefined;
      pair.value = document.createAlias(twin, twin.anchor ?? mark());
      if (isMap(twin) && chance(0.5)) pair.value = document.createNode(new Map([['<<', pair.value]]));
      return visit.SKIP;
    },
  });
  visit(document, (place, node, path) => {
    if (isSeq(node)) node.flow = chance(0.5);
    if (isMap(node) && path.length > 3) node.flow = chance(0.2);
    const isItem = typeof place === 'number' && isScalar(node);
    if ((place === 'key' || isItem) && chance(0.15)) node.commentBefore = ` ${mark()}`;
    if ((place === 'value' || isItem) && isScalar(node) && chance(0.15)) node.comment = ` ${mark()}`;
    if (place === 'value' && !node.source && chance(0.03)) node.anchor ??= mark();
  });
  return document.toString({ indent: oneOf([2, 4]), indentSeq: chance(0.7), lineWidth: 0 });
}

const U8 = '{{Kind/"u8"}}';
const renamed = (from, to) => (text) => text.replace(new RegExp(`\\b${from}\\b`, 'g'), to);
const ROW = /\n {2}<tr>\n {4}<td>(?:.*\n)+? {2}<\/tr>/g;
const rowOf = (name, text) => text.match(ROW)?.find((row) => row.split('\n')[2].includes(name)) ?? '\0';

/** Replaces one match of `pattern`. */
const somewhere = (pattern, replacement) => (text, random) => {
  const chosen = random.oneOf([...text.matchAll(pattern)]);
  return text.replace(pattern, (match, at) => (at === chosen?.index ? replacement(match) : match));
};

const CHANGES = [
  somewhere(/0 to 4|1 to 3/g, () => '1 to 2'),
  somewhere(/<td>\[=\/any rank\|N=\]/g, () => `<td>1 to ${N}`),
  somewhere(/\{\{Kind\/"\w+"\}\}<\/td>/g, (last) => (last.includes('u8') ? last : last.replace('<', `, ${U8}<`))),
  somewhere(/\{\{Kind\/"f32"\}\}, /g, () => ''),
  (text) => text.replaceAll(`${F32}, ${I8}`, `${I8}, ${F32}`),
  (text) => text.replace('"u8" }', '"u8", "f8" }').replaceAll(`${I8}</td>`, `${I8}, {{Kind/"f8"}}</td>`),
  (text) => text.replace('"wrap", "hold"', '"zero", "hold"'),
  (text) => text.replace('keepLast = false', 'keepLast = true'),
  (text) => text.replace('  double decay = 0.7;\n', ''),
  (text) => text.replace('  Edge edge', '  long stride = 1;\n  Edge edge').replace(/( {2}long stride.*\n)+/, '$1'),
  (text) => text.replace('  Value firstState;\n', '').replace(rowOf('firstState', text), ''),
  (text) =>
    text.replace(rowOf('outputs[0]', text), (row) =>
      text.startsWith('<table') ? row.replace('[0]', '[7]') + row : row,
    ),
  renamed('left', 'first'),
  renamed('right', 'second'),
  renamed('source', 'input'),
  renamed('axis', 'along'),
  renamed('keepLast', 'withLast'),
];

/** One to three edits of the cells, rows, names and WebIDL of `text`, a document or a table. */
export function changedDocument(random, text = DOCUMENT) {
  let changed = text;
  for (let left = random.integer(1, 3); left > 0; left--) changed = random.oneOf(CHANGES)(changed, random);
  return changed;
}

/** A document with comments, attributes, remarks, and rows and columns of notes. `plain` takes them out again. */
export function annotatedDocument(document, random) {
  const { chance, oneOf } = random;
  const mark = marker(random);
  const annotate = (table) => {
    const share = oneOf([0.02, 0.05, 0.15]);
    const sometimes =
      (change) =>
      (match, ...rest) =>
        chance(share) ? change(match, ...rest) : match;
    const remark = () =>
      oneOf([` (but see ${mark()})`, `<sup>${mark()}</sup>`, `; ask ${mark()}`, `<br><a href=#${mark()}>why</a>`]);
    const inCell = (cell) =>
      oneOf([
        () => cell + remark(),
        () => cell.replace(/, | to |$/, (rest) => ` (but see ${mark()})${rest}`),
        () => cell.replace(/^\d to \d$/, `$&, depending on ${mark()}`),
        () => cell.replace(/\}\}/, `|${mark()}}}`),
        () => `<span title=${mark()}>${cell}</span>`,
        () => `<em>${cell}</em>`,
        () => cell.replace(/\{\{.*?\}\}/, '<code>$&</code>'),
      ])();
    const column = (end) =>
      end.includes('th') ? `${end}<th>Notes ${mark()}</th>` : `${end}<td>As ${mark()} has it</td>`;
    return (chance(0.2) ? table.replace(/<\/t[dh]>(?=\s*<\/tr>)/g, column) : table)
      .replace(/(?<=<td>)(?!As ).*?(?=<\/td>)/g, sometimes(inCell))
      .replace(
        /(?<=<th>\[=.*)=\]/g,
        sometimes(() => `|See ${mark()}=]`),
      )
      .replace(
        /<\/caption>/g,
        sometimes((end) => remark() + end),
      )
      .replace(
        /<(?:table|caption|thead|tr|th|td)\b/g,
        sometimes((tag) => `${tag} ${oneOf(['style', 'title', 'data-x'])}="${mark()}"`),
      )
      .replace(
        /<\/tr>(?!\s*<\/thead)/g,
        sometimes((end) => `${end}\n  <tr><td colspan=5>Note: ${mark()} is open.</td></tr>`),
      )
      .replace(
        /<\/t[dhr]>|\n/g,
        sometimes((place) => oneOf([`<!-- ${mark()} -->${place}`, `${place}<!--\n${mark()} -->`])),
      );
  };
  const plain = (text) =>
    text
      .replace(/<!--.*?-->| (?:style|title|data-x)="mine\d+"|<span title=\w+>|<\/span>/gs, '')
      .replace(/ \(but see \w+\)|<sup>\w+<\/sup>|; ask \w+|<br><a .*?<\/a>/g, '')
      .replace(/, depending on \w+|\|(?:See )?mine\d+|<\/?(?:em|code)>/g, '')
      .replace(/<tr><td colspan=5>.*?<\/tr>|<th>Notes \w+<\/th>|<td>(?:As \w+ has it)?<\/td>/g, '')
      .replace(/\s*([<>])\s*/g, '$1')
      .replace(/\s+/g, ' ');
  return { text: document.replace(/<table.*?<\/table>/gs, annotate), plain };
}

/** A name in a cell with a capital letter, or in a document also a link to the wrong dictionary. */
export function withSlip(text, random) {
  const name = /(?<=same as |same as=\] \{\{|Kind\/")[a-z]|(?<=<td>\{\{)ScanOptions/g;
  return somewhere(name, (match) => (match.length > 1 ? 'Options' : match.toUpperCase()))(text, random);
}
