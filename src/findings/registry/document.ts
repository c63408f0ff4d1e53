import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const DOCUMENT = {
  title: 'A document',
  rules: {
    signature: {
      ...ERROR,
      manual:
        "A table's `link-for`, caption or row, a link, an argument or member list, a steps header or the [limits dictionary](bikeshed.md) disagrees with the WebIDL. So does a link to another operator's option or argument, or a doubled declaration",
    },
    'table-structure': {
      ...ERROR,
      manual:
        'A table, id, heading, row or cell is missing, doubled or malformed, or a table has a stray tag or a cycle of `same as`',
    },
    'unclosed-markup': {
      ...ERROR,
      manual: 'A comment, code fence, link, note or block of code is never closed, or a tag lacks its `>`',
    },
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
      manual: 'A step is indented differently from the steps that Bikeshed publishes beside it',
    },
    'idl-syntax': {
      ...ERROR,
      manual:
        'Some WebIDL does not parse. The first error of each block is reported, and only the faulty members are lost',
    },
    'idl-default': { ...ERROR, manual: "An argument's or member's default is not of its type" },
    'unread-idl': {
      ...WARNING,
      verdict: 'unread',
      passesStrict: true,
      manual: 'The WebIDL allows calls that [the proof does not cover](bikeshed.md#webidl)',
    },
    'lost-operator': {
      ...ERROR,
      manual: "A method that has a table returns no tensor, or a method misspells the tensor's type as its result",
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
      manual:
        "A link's text names another term, member or value of the same owner, as in `[=list/append\\|prepend=]`. A shortened term or an `lt` does not count",
    },
    'not-a-specification': { ...ERROR, manual: 'No WebIDL method takes and returns a tensor' },
  },
} as const satisfies RuleGroup;
