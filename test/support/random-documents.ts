// Documents whose operators draw on a few sentences, so that each is repeated, with numbers that a double cannot hold.
import { expectSameEveryWay, shuffled, warmWorkspaces } from './every-way.js';
import { algorithm, method, output, THROW } from './prose.js';
import { randomFrom } from './random.js';

const OPS = ['first', 'second', 'third', 'fourth'];

const HEAD = `<script type=idl>
enum MLOperandDataType { "float32", "int32" };
interface MLOperand { readonly attribute MLOperandDataType dataType; };
interface MLGraphBuilder {};
</script>
`;

/** Each `$` and letter stands for one of these. */
const PARTS = {
  F: ['0.5', '0.25', '0.1', '1.5', '0.30000000000000001', '0.3'],
  B: ['9007199254740992', '9007199254740993', '9223372036854775807', '18446744073709551615', '3'],
  R: ['is', 'is not', 'is greater than', 'is less than'],
  N: ['0', '1', '2'],
  T: ['|ratio| $R $F', '|count| $R $B', '|ratio| * 2 $R $F', '|count| + 1 $R $B', '$F $R $F', '$B $R $B'],
  A: ['|ratio|', '|count|', '$F', '$B', "|input|'s [=MLOperand/rank=]"],
  S: [
    'If $T, then [=list/append=] $N to |shape|.',
    `If $T, then ${THROW}.`,
    `If $T and |shape|[$N] is 2, then ${THROW}.`,
    'Set |shape| to the result of [=padding a shape=] given |shape| and $A.',
    'Set |shape| to the result of [=padding a shape=] given |shape| and $A.',
    'If $T, then set |shape| to a [=list/clone=] of |shape|.',
  ],
  P: [
    'If |amount| $R $F, then [=list/append=] 1 to |longer|.',
    'If |amount| $R $B, then [=list/append=] $N to |longer|.',
    'If |amount| is less than 0, then [=list/append=] 1 to |longer|.',
  ],
};

const padding = (step) =>
  algorithm(
    'To <dfn lt="padding a shape">pad a shape</dfn> given a [=/list=] |sizes| and a number |amount|, run these steps:',
    `1. Let |longer| be a [=list/clone=] of |sizes|.\n1. ${step}\n1. Return |longer|.`,
  );

const section = ({ op, ranks, steps }) => `# ${op} # {#${op}}

<script type=idl>
partial interface MLGraphBuilder { MLOperand ${op}(MLOperand input, double ratio, unsigned long long count); };
</script>

<table id=limits-${op} link-for="MLGraphBuilder/${op}(input, ratio, count)">
  <tr><th>operand<th>allowed data types<th>allowed ranks
  <tr><td>{{input}}<td>any<td>N
  <tr><td>*output*<td>same as {{input}}<td>${ranks}
</table>

${method(
  op,
  ["Let |shape| be a [=list/clone=] of |input|'s [=MLOperand/shape=].", ...steps]
    .map((step) => `1. ${step}\n`)
    .join('') + output('|shape|'),
  '|input|, |ratio|, |count|',
)}`;

export const documentOf = (operators, shared = '') => [HEAD, shared, ...operators.map(section)].join('\n');

/** Tries `count` documents, each as it is and after an edit. Gives how many operators had each verdict. */
export async function tryRandomDocuments(firstSeed, count) {
  const verdicts = { passed: 0, failed: 0, undecided: 0, unread: 0 };
  const warm = warmWorkspaces();
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const random = randomFrom(seed);
    const expand = (form) => form.replace(/\$(\w)/g, (_, name) => expand(random.oneOf(PARTS[name])));
    const sentences = ['$S', '$S', '$S'].map(expand);
    const operatorFor = (op) => ({
      op,
      ranks: random.oneOf(['N', 'same as {{input}}']),
      steps: Array.from({ length: random.integer(1, 2) }, () => random.oneOf(sentences)),
    });
    const operators = OPS.map(operatorFor);
    let shared = expand('$P');
    for (const stage of ['as it is', 'edited']) {
      const textOf = (each) => documentOf(each, padding(shared));
      const [text, reordered] = [operators, shuffled(operators, random)].map(textOf);
      const story = `seed ${seed}, ${stage}\n${text}`;
      const report = await expectSameEveryWay({ text, reordered, ops: [random.oneOf(OPS)], warm, story });
      for (const { verdict } of report.operators) verdicts[verdict]++;
      const at = random.integer(0, OPS.length);
      if (at === OPS.length) shared = expand('$P');
      else operators[at] = operatorFor(OPS[at]);
    }
  }
  return verdicts;
}
