// What docs/rules.md says of each rule, in Markdown. optable itself never reads this text.
import type { RuleId } from '../../src/findings/registry.js';

export interface Section {
  readonly title: string;
  readonly introduction?: string;
  readonly meanings: Readonly<Partial<Record<RuleId, string>>>;
}

export const SECTIONS: readonly Section[] = [
  {
    title: 'Tables against steps',
    introduction:
      'These come from [the proof](proof.md). A finding shows the smallest faulty call that optable found. To follow that call through the steps, run `optable infer CALL --trace`.',
    meanings: {
      'output-rank': 'The steps give an output a rank that its table does not allow',
      'output-type': 'The steps give an output a data type that its table does not allow',
      'output-count': 'The steps give more or fewer outputs than the table lists for the call',
      'never-accepted':
        'The table or signature allows something, such as a rank, a data type, an enum value or an omitted input, but the steps reject every call that has it',
      unenforced: "A document's steps accept an input that its table forbids",
      'step-fault':
        "A step can't be carried out: for example, it indexes past a list's end, divides by zero, uses a missing or wrongly typed value, gives an invalid dimension, or loops forever",
      decomposition:
        "A definition's `decomposition` rejects a call that its steps accept, breaks on it, or gives other outputs",
      'required-output':
        'Implementations must support the ranks of some inputs, but need not support the low rank of the resulting output',
      'unused-argument': 'A data type or a permutation is validated, but has no effect on any output',
      undecided: 'optable could neither prove the operator right nor find a fault',
      'loose-cell': "An output's cell is correct, but allows more than the steps ever give",
      'large-output': 'An output can have more elements than an input may have',
      'idle-requirement': "A requirement in an operator's own steps never rejects a call",
      'unused-attribute': 'No step or cell reads an attribute',
    },
  },
  {
    title: 'Tables and examples',
    meanings: {
      'required-limits':
        'A table requires a data type or rank that it does not allow, or two operands joined by `same as` have different required ones',
      'not-supported': 'The implementation lacks an operator, or a required data type or rank',
      example: 'An example states another result than the steps give',
      'example-undecided': "optable can't tell whether an example with named dimensions is right",
    },
  },
  {
    title: 'Definitions against a document',
    meanings: {
      'table-differs': 'A cell, row or table differs between the two sources',
      'steps-differ':
        'The steps of the two sources give different results for a call. One mistake can cause several findings',
      'data-types-differ': "`dataTypes` and the linked document's enum list different types",
    },
  },
  {
    title: 'Steps and cells',
    meanings: {
      'unknown-name': 'A cell, a step or the WebIDL uses a name that is not declared',
      'wrong-arguments': 'A step calls a function or an algorithm with the wrong arguments',
      'unused-variable': 'A variable is set and never read',
      'input-limit': 'The text exceeds a [limit](commands.md#limits) on size or nesting',
      'overwritten-option': "A step that sets an option's default can also overwrite the caller's value",
      'redeclared-variable': 'A "Let" declares a variable that is in scope already',
      'skipped-argument':
        "A step omits an algorithm's optional argument but passes a later one, which lands in the wrong position",
      'set-past-end': 'A step sets an item past the end of a list',
      'changed-argument': "A step changes the caller's operand, or its descriptor or shape, instead of a copy",
      'shared-value': 'A step changes a list or descriptor that a later step reads through another variable',
      'unreachable-step': 'A step follows one that always returns, throws, breaks or continues',
      'missing-case': 'A switch has no case for a value of its enum, and no "Otherwise"',
      'ambiguous-step': 'A sentence has [two readings](wording.md#two-readings). optable runs the likelier one',
      'wrong-cast':
        "A document's algorithm for casting numbers changes one that fits the data type, or returns one that does not fit",
      'defined-twice': 'A document has two definitions of an algorithm or a term that steps use',
      'wrong-guard':
        'The definition of "can build" or "validate operand" rejects valid calls, rejects nothing, or has a test with no effect',
      'named-dimension':
        'A document lets a dimension be a name, but the steps that read dimensions are checked only for numbers',
      'unread-step': 'optable does not understand a sentence. See [the wording to use](wording.md)',
    },
  },
  {
    title: 'The builder and the graph',
    introduction:
      'A *node* is the operator that a method adds to the graph. Each warning marks a departure from a [convention](bikeshed.md#conventions) that most methods in the document follow.',
    meanings: {
      miswired: 'A step [tests or connects the wrong object](bikeshed.md#graph-steps)',
      'odd-first-step': 'The steps do not begin by testing that the builder can still build',
      'operand-not-validated': "The steps accept another builder's operand",
      'odd-exception': 'A step throws another type of exception than most steps do for that cause',
      'odd-operator-name': 'The node is not named after its method',
      'argument-not-recorded': 'An argument of the method is not passed to the node',
      'operand-not-connected': "An operand is missing from the node's inputs",
      'odd-operand-order': "The node lists an operand twice, or out of the method's order",
      'result-not-connected': 'A returned operand is not linked to its builder or its node',
      'range-not-enforced': 'An integer argument lacks `[EnforceRange]`',
      'odd-options': 'An options dictionary does not inherit from the usual base dictionary',
    },
  },
  {
    title: 'A document',
    meanings: {
      signature:
        'A table, link, list of arguments or members, header of steps or [limits dictionary](bikeshed.md) disagrees with the WebIDL or names the wrong operator. Also, the WebIDL declares a name twice',
      'table-structure':
        'A table, or its id, heading, row or cell, is missing, repeated or malformed. That includes stray tags and cycles of "same as"',
      'unclosed-markup': 'A comment, link, note or code block is never closed, or a tag lacks its `>`',
      'merge-conflict': 'The document contains merge conflict markers',
      'include-failed': "An included file can't be read, or includes itself",
      'unread-markup':
        "A table, steps or WebIDL are inside [markup](bikeshed.md#markup) such as `<del>`, so optable can't tell whether they apply",
      'stray-indent': "A step's indentation suggests another nesting level than Bikeshed gives it",
      'idl-syntax': "WebIDL does not parse. optable reports each block's first error, and skips the faulty members",
      'idl-default': 'The default of an argument or option has the wrong type',
      'unread-idl': 'The WebIDL allows calls that [the proof does not cover](bikeshed.md#webidl)',
      'lost-operator':
        'A method looks like an operator, but is not checked because its return type is not the tensor type',
      'doc-result':
        'A "Returns" paragraph [states a rank or shape](wording.md#what-returns-states) that the steps do not give',
      'foreign-link':
        "An operator's section links a member of an unrelated interface, although the tensor or the builder has a member of that name",
      'misleading-link':
        'A link shows the name of one term, member or value but leads to another, as in `[=list/append\\|prepend=]`',
      'not-a-specification': 'The document has no WebIDL method that takes and returns a tensor',
    },
  },
  {
    title: "A document's JavaScript",
    introduction: 'These come from [running the code](bikeshed.md#javascript), and change no verdict.',
    meanings: {
      emulation: 'An emulation throws on an accepted call, or gives other outputs than its operator',
      'code-example': 'Other code throws, or gives another shape than its comment states',
      'untested-emulation': "An emulation can't be tested, or the text limits it in words that can't be read",
    },
  },
  {
    title: 'Definitions',
    introduction: '[Definitions](definitions.md) describes the format.',
    meanings: {
      'yaml-syntax': 'The file is invalid YAML, or uses YAML syntax by accident',
      'text-cut': 'A sentence contains ` #`, so YAML takes its rest for a comment',
      'step-syntax': "A step can't be parsed",
      'call-syntax': "An example's call or result can't be parsed",
      'unknown-key': 'A key is not part of the format',
      'missing-key': 'A required key is missing',
      'invalid-value': 'A value has the wrong form',
      'invalid-cell': 'A `types` or `ranks` cell is malformed or ambiguous',
      'invalid-name': 'A name is not an identifier, or is a reserved word',
      'duplicate-name': 'An operator, table id, key or list item is given twice',
      'same-as-cycle': 'Cells refer to each other in a cycle',
      'recursive-function': 'Shared functions, or operators, call each other in a cycle',
      'unknown-format': 'This release does not read that `format`',
      'no-operators': 'The folder defines no operator',
    },
  },
  {
    title: 'Descriptions',
    introduction: '[Descriptions](definitions.md#descriptions) shows how to allow a word or silence a finding.',
    meanings: {
      'doc-unknown-name':
        'A description mentions a name that its operator does not have, in code style or in a list of arguments',
      'doc-unknown-link': 'A link leads to no operator or glossary term',
      'doc-rank': 'Text gives an operand a rank, such as "2-D", that its table does not',
      'doc-type': 'Text gives an operand other data types than its table does',
      'doc-copied': 'Text seems to be pasted from an unrelated operator',
      'doc-spelling': 'A word is not in the dictionary',
      'doc-missing': "A definition has no summary or no example, or a document's index of operators omits some",
    },
  },
  {
    title: 'The run itself',
    meanings: {
      'table-unmatched': '`sync` found a table with no definition, or a definition with no table',
      'not-imported': '`import` left out a table or an operator',
      'required-by-accident': '`sync` makes a type required through `any`, or a set that allowed cells use too',
      'not-written': "`import` or `sync` wrote nothing, because the result would lose a person's text or fail to load",
      'not-drafted': "`draft` can't put a definition into words",
      template: 'A template override is broken',
      'stale-baseline': 'A baseline lists a finding that no longer occurs',
      'not-checked': "A file can't be read, or the command line is wrong. Only JSON and GitHub reports use this id",
    },
  },
];
