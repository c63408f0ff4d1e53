import { readDocument } from '../../src/workspace/document.js';
import { edit } from './definitions.js';

export const F32 = '{{Kind/"f32"}}';
export const I8 = '{{Kind/"i8"}}';
export const ANY = '[=/any data type|any=]';
export const N = '[=/any rank|N=]';
export const sameType = (name) => `[=/same type as|same as=] {{${name}}}`;
export const sameRank = (name) => `[=/same rank as|same as=] {{${name}}}`;

const HEADINGS = ['allowed data types', 'required data types', 'allowed ranks', 'required ranks'];

export function table(id, methods, rows) {
  const linkFor = methods.map((method) => `Net/${method}`).join(', ');
  const caption = methods.map((method) => `{{Net/${method.replace(/\(.*/, '()')}}}`).join('/');
  return [
    `<table id=${id} class='data' link-for="${linkFor}">`,
    `  <caption>Tensor limits for ${caption}</caption>`,
    ...['  <thead>', '    <tr>', '      <th>operand</th>'],
    ...HEADINGS.map((heading) => `      <th>[=/${heading}=]</th>`),
    ...['    </tr>', '  </thead>'],
    ...rows.flatMap((cells) => ['  <tr>', ...cells.map((cell) => `    <td>${cell}</td>`), '  </tr>']),
    '</table>',
  ].join('\n');
}

export const MIX_TABLE = table(
  'limits-mix',
  ['mix(left, right, options)', 'blend(left, right, options)'],
  [
    ['{{left}}', ANY, `${F32}, ${I8}`, N, '0 to 4'],
    ['{{right}}', sameType('left'), `${F32}, ${I8}`, N, '0 to 4'],
    [
      '*output*',
      sameType('left'),
      `${F32}, ${I8}`,
      "maximum of {{left}}'s [=Value/rank=] and {{right}}'s [=Value/rank=]",
      '0 to 4',
    ],
  ],
);

export const SCAN_TABLE = table(
  'limits-scan',
  ['scan(source, axis, options)'],
  [
    ['{{source}}', F32, F32, `1 to ${N}`, '1 to 3'],
    ['{{ScanOptions/firstState}}', sameType('source'), F32, '1', '1'],
    ['*outputs[0]*', sameType('source'), F32, sameRank('source'), '1 to 3'],
    ['*outputs[1]* if {{ScanOptions/keepLast}} is true', sameType('source'), F32, '1', '1'],
  ],
);

/** A specification without steps. Nothing in it is named as in WebNN. */
export const DOCUMENT = `<pre class=metadata>
Title: Little Nets
TR: https://example.org/nets/
</pre>

# Values # {#values}

<script type=idl>
enum Kind { "f32", "i8", "u8" };
enum Edge { "wrap", "hold" };
interface Value { readonly attribute Kind kind; };
interface Net { Value parameter(DOMString name); };
dictionary Options { USVString label = ""; };
dictionary Range { sequence<Kind> kinds; };
dictionary Limits { unsigned long maxBytes; };
</script>

# Mixing # {#mixing}

<script type=idl>
partial interface Net {
  Value mix(Value left, Value right, optional Options options = {});
  Value blend(Value left, Value right, optional Options options = {});
};
dictionary PairLimits {
  Range left;
  Range right;
  Range output;
};
partial dictionary Limits {
  PairLimits mix;
  PairLimits blend;
};
</script>

<div dfn-for="Net/mix(left, right, options), Net/blend(left, right, options)" dfn-type=argument>
    **Arguments:**
        - <dfn>left</dfn>: a {{Value}}. One side.
        - <dfn>right</dfn>: a {{Value}}. The other side.
        - <dfn>options</dfn>: an optional {{Options}}.

    **Returns:** a {{Value}}. Both sides in one.
</div>

${MIX_TABLE}

{{Limits}} has the following members for {{Net/mix()}} and {{Net/blend()}}:
<dl dfn-type=dict-member dfn-for=Limits>
    : <dfn>maxBytes</dfn>
    :: The largest value.
    : <dfn>mix</dfn>
    :: What {{Net/mix()}} supports.
    : <dfn>blend</dfn>
    :: What {{Net/blend()}} supports.
</dl>

# Scanning # {#scanning}

<script type=idl>
dictionary ScanOptions : Options {
  Value firstState;
  boolean keepLast = false;
  Edge edge = "hold";
  double decay = 0.7;
  (unsigned long or sequence<long>) window;
};
partial interface Net {
  sequence<Value> scan(Value source, [EnforceRange] unsigned long axis, optional ScanOptions options = {});
};
dictionary ScanLimits {
  Range source;
  Range firstState;
  Range output0;
  Range output1;
};
partial dictionary Limits {
  ScanLimits scan;
};
</script>

{{ScanOptions}} has the following members:
<dl dfn-type=dict-member dfn-for=ScanOptions>
    : <dfn>firstState</dfn>
    :: Where to start on {{Net/scan(source, axis, options)/axis}}.
    : <dfn>keepLast</dfn>
    :: Whether to give the last state.
    : <dfn>edge</dfn>
    :: {{Edge/"wrap"}} starts again.
    : <dfn>decay</dfn>
    :: How fast {{ScanOptions/firstState}} fades.
    : <dfn>window</dfn>
    :: How far to look back.
</dl>

<div dfn-for="Net/scan(source, axis, options)" dfn-type=argument>
    **Arguments:**
        - <dfn>source</dfn>: a {{Value}}. What to scan.
        - <dfn>axis</dfn>: an {{unsigned long}} scalar.
        - <dfn>options</dfn>: an optional {{ScanOptions}}.

    **Returns:** [=sequence=]<{{Value}}>. The states.
</div>

${SCAN_TABLE}

<dl dfn-type=dict-member dfn-for=Limits>
    : <dfn>scan</dfn>
    :: What {{Net/scan()}} supports.
</dl>
`;

export const edited = (from, to, text = DOCUMENT) => edit(text, from, to);

export const read = (text = DOCUMENT) => readDocument({ path: 'index.bs', text }, { steps: false });
