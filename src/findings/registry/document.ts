import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const DOCUMENT = {
  title: 'A document',
  rules: {
    signature: {
      ...ERROR,
      manual: 'A table, link, argument list, steps header or limits dictionary disagrees with the WebIDL',
    },
    'table-structure': { ...ERROR, manual: 'A table, row, cell or id is missing, doubled or malformed' },
    'unclosed-markup': { ...ERROR, manual: 'A comment, code fence, tag, link, note or block of code is never closed' },
    'merge-conflict': { ...ERROR, manual: 'The document holds the markers of a merge conflict' },
    'include-failed': { ...ERROR, manual: "An included file can't be read, or includes itself" },
    'unread-markup': {
      ...WARNING,
      verdict: 'unread',
      passesStrict: true,
      manual:
        'A table, steps or WebIDL stand in [markup that may or may not count](bikeshed.md#markup), such as `<del>`',
    },
    'stray-indent': {
      ...WARNING,
      manual: 'A step is indented otherwise than the steps that Bikeshed publishes it among',
    },
    'idl-syntax': { ...ERROR, manual: 'Some WebIDL does not parse. The rest is still read' },
    'idl-default': { ...ERROR, manual: "An argument's or member's default is not of its type" },
    'unread-idl': {
      ...WARNING,
      verdict: 'unread',
      passesStrict: true,
      manual: 'The WebIDL allows calls that [the proof does not cover](bikeshed.md#webidl)',
    },
    'doc-rank': {
      ...WARNING,
      manual: 'A document describes an operand with a rank, such as "2-D", that its table does not allow',
    },
    'doc-result': {
      ...WARNING,
      manual:
        'A "Returns" paragraph [states a rank or shape](wording.md#what-returns-states) that the steps do not give',
    },
    'foreign-link': {
      ...WARNING,
      manual:
        "An operator's section links another interface's member, where the operand or the builder has one of that name",
    },
    'misleading-link': {
      ...WARNING,
      manual: "A link's text is the name of another term, member or value than the one that it leads to",
    },
    'not-a-specification': { ...ERROR, manual: 'No WebIDL method takes and returns a tensor' },
  },
} as const satisfies RuleGroup;
