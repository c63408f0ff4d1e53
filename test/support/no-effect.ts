// The kinds of change to one word that leave a step's meaning as it is. docs/wording.md lists each by this name.

const ARTICLES = ['a', 'an', 'the', 'that'];
const POSSESSIVES = ["'s", "it 's"];
const JOINTS = [
  'then',
  'than',
  'to',
  'from',
  'of',
  'in',
  'on',
  'for',
  'given',
  'with',
  '-',
  'all',
  'either',
  'exactly',
];
const NOUNS = ['operation', 'domexception', 'the range', 'list', 'items', 'values', 'value', '<shape>', '<type>'];
const FILLERS = ['', ...ARTICLES, ...POSSESSIVES, ...JOINTS, ...NOUNS];

const SYNONYMS = [
  ['a', 'an', 'any'],
  ['is', 'are', "'s"],
  ['is', 'return', 'returns'],
  ['exist', 'exists'],
  ['item', 'items', 'element', 'elements', 'values'],
  ['clone', 'copy'],
  ['given', 'and'],
];

/** One of these words is dropped, or gives way to another that carries no meaning there. */
const filler =
  (words) =>
  ({ from, to }) =>
    words.includes(from) && FILLERS.includes(to);

/** A noun, a verb or a subject that another part of the sentence supplies. */
function isRepeated({ from, to, step }) {
  if (to !== '' || !/^(?:<(?:variable|shape|rank|type)>|size|exist|it)$/.test(from)) return false;
  return from === 'it' || step.split(from).length > 2;
}

function isSynonym({ from, to, texts: [before, after] }) {
  if (from === '<wire>' && to === from) return before.replace(/s$/, '') === after.replace(/s$/, '');
  return SYNONYMS.some((words) => words.includes(from) && words.includes(to));
}

/** The same value spelt otherwise, or a sign before 0 or Infinity that changes nothing. */
function isEqualNumber({ from, to, texts, before }) {
  if (from === '<number>') return to === from && Number(texts[0]) === Number(texts[1]);
  return /^[+-]$/.test(from) && /(?:return|is|to|be)$/.test(before) && ['+', ...FILLERS].includes(to);
}

export const NO_EFFECT = [
  ['Headings', ({ step }) => step.startsWith('*')],
  ['Citations', ({ before }) => /\[ \[[^\]]*$/.test(before)],
  ['Equal numbers', isEqualNumber],
  ['Repeated words', isRepeated],
  ['Articles', filler([...ARTICLES, 'any'])],
  ['Possessives', filler(POSSESSIVES)],
  ['Joining words', filler([...JOINTS, 'and', 'or', 'if'])],
  ['Nouns for a kind of thing', filler(NOUNS)],
  ['Nouns for a kind of thing', ({ before, step }) => / with the$/.test(before) && step.endsWith(') removed .')],
  ['Synonyms', isSynonym],
  ['The error that is passed on', ({ before, to }) => /that throws(?: an)?$/.test(before) && to.endsWith('error')],
];
