import { textOf } from '../../src/base/source.js';
import { readDocument } from '../../src/workspace/document.js';

export const OPS = ['mix', 'blend', 'merge', 'fuse', 'join'];

/** One operator's section, in names that no real specification has. */
const section = (op) => `## ${op} ## {#${op}}

<script type=idl>
dictionary ${op}Settings : Settings { Edge extra; };
partial interface Net {
  Edge ${op}(Edge x, Edge y, [EnforceRange] unsigned long depth, optional ${op}Settings settings = {});
};
</script>

<div dfn-for="Net/${op}(x, y, depth, settings)" dfn-type=argument>
  - <dfn>x</dfn>: an {{Edge}}.
  - <dfn>y</dfn>: an {{Edge}}.
  - <dfn>depth</dfn>: an {{unsigned long}}.
  - <dfn>settings</dfn>: an optional {{${op}Settings}}.

  **Returns:** an {{Edge}}. The result.
</div>

<table id=limits-${op} link-for="Net/${op}(x, y, depth, settings)">
  <tr><th>operand<th>allowed data types<th>allowed ranks
  <tr><td>{{x}}<td>any<td>N
  <tr><td>{{y}}<td>any<td>N
  <tr><td>{{${op}Settings/extra}}<td>any<td>N
  <tr><td>*output*<td>same as {{x}}<td>N
</table>

<div algorithm>
The <dfn method for=Net>${op}(|x|, |y|, |depth|, |settings|)</dfn> method steps are:
    1. If [=this=] can not build, then throw a "{{StateError}}" {{DOMException}}.
    1. If validating operand with [=this=] and any of |x|, |y|, and EXTRA (if it exists) returns false, then throw a {{TypeError}}.
    1. If |depth| is greater than |y|'s rank, then throw a {{RangeError}}.
    1. If |depth| is 7, then throw a {{RangeError}}.
    1. Let |out| be the result of [=making an edge=] given [=this=] and |x|.
    1. Let |node| be a [=vertex=] for the "${op}" operation, given |depth| and |settings|.
    1. Set |out|.{{Edge/[[source]]}} to |node|.
    1. Set |node|'s [=vertex/inputs=] to |x| and |y|.
    1. If EXTRA exists, then add it to |node|'s [=vertex/inputs=].
    1. Set |node|'s [=vertex/output=] to |out|.
    1. Return |out|.
</div>
`;

const HEAD = `# Nets # {#nets}

<script type=idl>
enum EdgeType { "real", "whole" };
dictionary EdgeLayout { EdgeType type; sequence<unsigned long> sizes; };
dictionary Settings { USVString label = ""; };
interface Edge { readonly attribute EdgeType type; };
interface Buffer { readonly attribute EdgeType type; };
interface Net {};
</script>

<dl dfn-type=attribute dfn-for=Net>
  : <dfn>[[done]]</dfn> of type {{boolean}}
</dl>

<dl dfn-type=attribute dfn-for=Edge>
  : <dfn>[[net]]</dfn> of type {{Net}}
  : <dfn>[[layout]]</dfn> of type {{EdgeLayout}}
  : <dfn>[[source]]</dfn> of type [=vertex=]
</dl>

<div algorithm>
To <dfn>make an edge</dfn> given {{Net}} |net| and {{Edge}} |model|, run these steps:
    1. Let |edge| be a new {{Edge}}.
    1. Set |edge|.{{Edge/[[net]]}} to |net|.
    1. Set |edge|.{{Edge/[[layout]]}} to a copy of |model|.{{Edge/[[layout]]}}.
    1. Return |edge|.
</div>
`;

/** Each edit is a text and its replacement, made in the sections of `edited`. */
export function graphDocument(edits = [], { ops = OPS, edited = ['mix'] } = {}) {
  const edit = (text, [from, to]) => {
    const result = text.replace(from, to);
    if (result === text) throw new Error(`The section lacks ${from}`);
    return result;
  };
  const sections = ops.map((op) =>
    (edited.includes(op) ? edits : [])
      .reduce(edit, section(op))
      .replaceAll('EXTRA', `|settings|.{{${op}Settings/extra}}`),
  );
  return readDocument({ path: 'index.bs', text: [HEAD, ...sections].join('\n') });
}

/** Each finding as its rule, its operators, and the first words of its place. */
export const brief = (findings) =>
  findings.map(({ rule, ops, span }) => `${rule} ${ops} ${textOf(span).split(' ').slice(0, 2).join(' ')}`);

export const found = (edits, options) => brief(graphDocument(edits, options).findings);
export const alone = (...edits) => found(edits, { ops: ['mix'] });
export const without = (words) => [new RegExp(`.*${words}.*\n`), ''];
