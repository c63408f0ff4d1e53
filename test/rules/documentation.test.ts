import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { loadDictionary } from '../../src/host/spelling.js';
import { documentationFindings } from '../../src/rules/apply/descriptions.js';
import { FUZZ } from '../support/fuzz.js';
import { specOf, tensorIr } from '../support/tensor-ir.js';

const dictionary = await loadDictionary();

const findingsOf = (files, options) => documentationFindings(specOf(files, options), dictionary);
/** Each finding as its rule, its operators and the text that it points at. */
const brief = (findings) => findings.map(({ rule, ops, span }) => `${rule} ${ops}: ${textOf(span)}`);
const found = (...edits) => brief(findingsOf(tensorIr(...edits)));

const summary = (op, text) => [op, /^summary: .*/m, `summary: ${text}`];
const described = (op, text) => [
  op,
  /^description:.*?(?=^inputs:)/ms,
  `description: |\n${text.replace(/^/gm, '  ')}\n`,
];
const allowing = (name, rule, word) => [name, /$/, `allow: {${rule}: [${word}]}\n`];

/** Two operators beside the example's, as `[name, summary, steps]`. */
function pair(...operators) {
  const files = operators.map(([op, text, steps]) => [
    `${op}.yaml`,
    `op: ${op}\nsummary: ${text}\ninputs: {x: {types: any, ranks: N}}\noutputs: {y: {types: any, ranks: N}}\n` +
      `steps: ${steps}\nexamples: [{call: '${op}(f32[1])', gives: 'f32[1]'}]\n`,
  ]);
  return brief(documentationFindings(specOf({ ...tensorIr(), ...Object.fromEntries(files) })));
}
const [SAME, OTHER] = ['return x', 'return tensor(x.type, x.shape)'];

test('the example has no finding', () => {
  expect(found()).toEqual([]);
});

describe('slips that reached review in compiler projects', () => {
  test("view has broadcast_to's summary", () => {
    const findings = findingsOf(tensorIr(summary('view', 'Broadcasts a tensor to a specified shape.')));
    expect(brief(findings)).toEqual(['doc-copied view: Broadcasts a tensor to a specified shape.']);
    expect(findings[0].related[0].span.file.path).toBe('ops/broadcast_to.yaml');
  });

  test("subview's list calls source by another name", () => {
    expect(found(['subview', '- `source`:', '- `memref`:'])).toEqual(['doc-unknown-name subview: memref']);
  });

  test("subtensor's list calls it `tensor`, also where that is a glossary term", () => {
    const slip = ['subtensor', '- `source`:', '- `tensor`:'];
    const term = ['optable', 'glossary:\n', 'glossary:\n  tensor: An array.\n'];
    expect(found(slip)).toEqual(['doc-unknown-name subtensor: tensor']);
    expect(found(slip, term)).toEqual(['doc-unknown-name subtensor: tensor']);
    expect(found(described('subtensor', 'It gives a `tensor`.'), term)).toEqual([]);
  });

  test('subtensor speaks of a subview result', () => {
    expect(found(['subtensor', 'A subtensor result', 'A subview result'])).toEqual(['doc-copied subtensor: subview']);
  });

  test('outputq', () => {
    const findings = findingsOf(tensorIr(['call_kernel', 'its output', 'its outputq']));
    expect(brief(findings)).toEqual(['doc-spelling call_kernel: outputq']);
    expect(findings[0].message).toContain('Did you mean "output"?');
  });

  test('an operator with no example', () => {
    expect(found(['call_kernel', /^examples:.*/ms, ''])).toEqual(['doc-missing call_kernel: call_kernel']);
  });
});

describe('doc-unknown-name', () => {
  test.each([
    ['Reads `input`.', 'input'],
    ['Reads `strides`, which is not its own.', 'strides'],
    ['Reads `input[0]`.', 'input'],
    ['Keeps `input.rank - 1` dimensions.', 'input'],
    ['Reads `options.skipped`.', 'skipped'],
    ['Unlike `reshape()`.', 'reshape()'],
    ['Gives `"f8"`.', 'f8'],
    ['Gives a `tensor`.', 'tensor'],
    ['- `source`: the bytes.\n- `subview`: the shape.', 'subview'],
    ['* source: the bytes.\n* size: the shape.', 'size'],
    ['- **`source`**, `f32` (optional) - both.', 'f32'],
    ['Arguments:\n\n- tensor: the bytes.', 'tensor'],
    ['It takes:\n\n- `buffer` is read.', 'buffer'],
    ['- `buffer`: the bytes.', 'buffer'],
  ])('fires on %j', (text, name) => {
    expect(found(described('view', text))).toEqual([`doc-unknown-name view: ${name}`]);
  });

  test.each([
    'Reads `source`, `skip` and `source.shape[0]`, and gives `result` as `f32[2,3]` or `"i8"`.',
    'Unlike `subview()`, which has `strides`, it gives an `alias`.',
    'It is `max(0, x)`, `x + 1`, `-1`, `true`, `np.reshape`, `bytesOf` or `product()`.',
    '```\ninput\n```',
    '- `f32`: four bytes.\n- `i8`: one.',
    'See also:\n\n- `subview`: a part.\n- `subtensor`: a copy.',
    '- `alias`: shared.\n- `buffer`: plain.',
    '- Fast: nothing is copied.\n- Safe: bounds are checked.',
    '- Source: the bytes.\n- Note: never empty.\n- Bytes are counted.',
  ])('lets %j pass', (text) => {
    expect(found(described('view', text))).toEqual([]);
  });

  test('knows enum values', () => {
    const attribute = ['view', '  skip:\n', '  order: {type: [row, column], default: row}\n  skip:\n'];
    expect(found(attribute, described('view', 'It takes:\n\n- `row`: so.\n- `column`: or `"column"`.'))).toEqual([]);
  });

  test('suggests the nearest name', () => {
    expect(findingsOf(tensorIr(described('view', 'Reads `sorce`.')))[0].message).toContain('Did you mean `source`?');
  });

  test('points inside quoted, folded and CRLF text', () => {
    const files = tensorIr(summary('view', '"Reads \\"so\\"\n  the `bytes`."'), [
      'broadcast_to',
      'are repeated',
      'are `x`',
    ]);
    const crlf = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]));
    expect(brief(findingsOf(crlf))).toEqual(['doc-unknown-name broadcast_to: x', 'doc-unknown-name view: bytes']);
  });

  test('raises no alarm over operators that --op skipped', () => {
    const files = tensorIr(described('view', 'Unlike [that](#subview), `subtensor` has `strides`.'));
    expect(findingsOf(files, { ops: ['view'] })).toEqual([]);
  });
});

describe('doc-copied', () => {
  test.each([
    'broadcasts a *tensor* to a specified shape',
    'Broadcasts the tensor to the given shape.',
    'Broadcasts a tensor to a new shape.',
  ])('fires on %j', (text) => {
    expect(found(summary('view', text))).toEqual([`doc-copied view: ${text}`]);
  });

  test('blames the copy, wherever it stands', () => {
    const text = 'Views raw bytes as a typed tensor.';
    expect(found(summary('view', text), summary('broadcast_to', text))).toEqual([`doc-copied broadcast_to: ${text}`]);
  });

  test('sees a copy whose arguments were renamed', () => {
    const edits = [
      summary('subview', 'Cuts `sizes` out of `source`.'),
      summary('view', 'Cuts `shape` out of `source`.'),
    ];
    expect(found(...edits)).toEqual(['doc-copied view: Cuts `shape` out of `source`.']);
  });

  test.each([
    [
      'share a name',
      ['sumRows', 'Adds up a matrix along its first axis', SAME],
      ['sumCols', 'Adds up a matrix along its last axis', OTHER],
    ],
    [
      'share their steps',
      ['up', 'Rounds each element toward positive infinity', SAME],
      ['down', 'Rounds each element toward negative infinity', SAME],
    ],
    [
      'each name their own work',
      ['sin', 'Computes the sine of each element', SAME],
      ['cos', 'Computes the cosine of each element', OTHER],
    ],
    ['differ in a sign', ['inc', 'Gives x + 1', SAME], ['dec', 'Gives x - 1', OTHER]],
    ['differ in order', ['up', 'Converts integers to floats', SAME], ['down', 'Converts floats to integers', OTHER]],
  ])('spares operators that %s', (_, a, b) => {
    expect(pair(a, b)).toEqual([]);
  });

  test('fires on related operators that nothing tells apart', () => {
    expect(pair(['sumRows', 'Adds up rows', SAME], ['sumCols', 'Adds up rows', SAME])).toEqual([
      'doc-copied sumCols: Adds up rows',
    ]);
  });

  test.each(['The "subview" operation copies.', 'This *subview* op copies.', 'So is the\nsubview result.'])(
    'fires on %j',
    (text) => {
      expect(found(described('subtensor', text))).toEqual(['doc-copied subtensor: subview']);
    },
  );

  test.each([
    'Unlike the subview operation, subtensor copies.',
    'The `subview` operation does not copy.',
    'The [subview operation](#subview) does not copy.',
    'The copy operation is slow, and a view of it is not.',
  ])('lets %j pass', (text) => {
    expect(found(described('subtensor', text))).toEqual([]);
  });

  test('finds one copy among thousands of like summaries', () => {
    const texts = Array.from({ length: 2000 }, (_, index) => `Applies w${index} and v${index} to each element`);
    const operators = [...texts, 'Applies w7 and v7 to each single element'].map((text, index) => [
      `o${index}`,
      text,
      `return tensor(x.type, take([1], ${index + 1}))`,
    ]);
    expect(pair(...operators)).toEqual(['doc-copied o2000: Applies w7 and v7 to each single element']);
  });
});

describe('doc-spelling', () => {
  test('runs only with a dictionary', () => {
    expect(documentationFindings(specOf(tensorIr(described('view', 'The outputq.'))))).toEqual([]);
  });

  test('knows the field, the specification and what is no word', () => {
    const text =
      "Strided, variadic subviews' upsampling doesn’t see a tensor's exponentials, NCHW, f8e4, byteOffset, https://exampel.org/zzq or &nbsp;.";
    expect(found(described('view', text))).toEqual([]);
  });

  test('knows well-known functions that the specification does not define', () => {
    expect(found(described('view', 'Softmax activations, sigmoids and tanh embeddings.'))).toEqual([]);
  });

  test('reads hyphenated words, links, arguments and the glossary', () => {
    const edits = [
      described('view', 'A row-majr [bufer](#buffer).'),
      ['view', 'many bytes', 'many btyes'],
      ['optable', 'Storage', 'Storag'],
    ];
    expect(found(...edits)).toEqual(
      ['view: majr', 'view: bufer', 'view: btyes', ': Storag'].map((each) => `doc-spelling ${each}`),
    );
  });
});

describe('doc-missing', () => {
  const noSummary = ['view', /^summary.*\n/m, ''];

  test('fires with no summary', () => {
    expect(found(noSummary)).toEqual(['doc-missing view: view']);
  });

  test('names the members of a family that have none', () => {
    const family = ['view', 'op: view', 'op: [view, peek]\nmembers: {view: Reads bytes.}'];
    expect(found(noSummary, family)).toEqual(['doc-missing peek: [view, peek]']);
  });

  test('spares an operator whose steps are in a document', () => {
    expect(found(noSummary, ['view', /^steps:.*/ms, ''], ['optable', /$/, 'document: index.bs\n'])).toEqual([]);
  });
});

describe('doc-unknown-link', () => {
  test.each(['[tile]()', '[tiles](#tile)', '[run](javascript:alert)'])('fires on %s', (link) => {
    expect(found(described('view', `See ${link}.`))).toEqual([`doc-unknown-link view: ${link}`]);
  });

  test('lets defined names, addresses and plain brackets pass', () => {
    const text = '[Buffer](), [`subview()`](), [it](#term-alias), [it](https://example.org/#x), [0, 1] and x[i][j].';
    expect(found(described('view', text))).toEqual([]);
  });
});

describe('letting a slip pass', () => {
  const cases = [
    ['doc-unknown-name', 'Reads `bytes`.', 'bytes'],
    ['doc-unknown-link', 'Reads [bytes]().', 'bytes'],
    ['doc-spelling', 'Reads octetts.', 'octetts'],
    ['doc-copied', 'The subview operation reads.', 'subview'],
  ];

  test.each(cases)('%s is allowed in one file or in all', (rule, text, word) => {
    const slips = [described('view', text), described('broadcast_to', text)];
    expect(found(...slips)).toHaveLength(2);
    expect(found(...slips, allowing('view', rule, word))).toEqual([expect.stringContaining(`${rule} broadcast_to`)]);
    expect(found(...slips, allowing('optable', rule, word))).toEqual([]);
  });

  test.each(cases)('%s is silenced in one paragraph only', (rule, text) => {
    const comment = `<!-- optable-ignore ${rule} -->`;
    expect(found(described('view', `${text} ${comment}\n\n${text}`))).toHaveLength(1);
    expect(found(described('view', `${comment}\n\n- ${text}\n- ${text}\n\n${text}`))).toHaveLength(1);
    expect(found(described('view', `${text} <!-- optable-ignore doc-missing -->`))).toHaveLength(1);
  });

  test('a copied summary is silenced or allowed', () => {
    const text = 'Broadcasts a tensor to a specified shape.';
    expect(found(summary('view', `${text} <!-- optable-ignore doc-copied -->`))).toEqual([]);
    expect(found(summary('view', text), allowing('view', 'doc-copied', 'broadcast_to'))).toEqual([]);
  });

  test('a missing example is allowed by kind or by operator', () => {
    const slip = ['view', /^examples:.*/ms, ''];
    expect(found(slip, allowing('view', 'doc-missing', 'example'))).toEqual([]);
    expect(found(slip, allowing('optable', 'doc-missing', 'view'))).toEqual([]);
    expect(found(slip, allowing('view', 'doc-missing', 'summary'))).toHaveLength(1);
  });
});

test.each([
  ['word '.repeat(5000)],
  [`${'> '.repeat(60)}deep`],
  [`${'>'.repeat(5000)}x`],
  [`${'*a '.repeat(200)}${'b* '.repeat(200)}`],
])('text past a limit is refused (%#)', (text) => {
  expect(findingsOf(tensorIr(described('view', text))).map(({ rule }) => rule)).toEqual(['input-limit']);
});

test('any text gives findings that lie in its own file', () => {
  const pieces = [
    ...'`*_[]()<>#-:!&\\|" \n',
    '\n\n',
    '- ',
    'the subview result',
    'source',
    'xq',
    '__proto__',
    '<!-- optable-ignore doc-copied -->',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => `a${parts.join('')}`);
  const property = fc.property(texts, (text) => {
    for (const { span } of findingsOf(tensorIr(summary('view', JSON.stringify(text))))) {
      expect([span.file.path, textOf(span).includes('\n'), span.start < span.end]).toEqual([
        'ops/view.yaml',
        false,
        true,
      ]);
    }
  });
  fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 4) });
});
