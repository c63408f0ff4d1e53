// Every rule id, with its severity and its effects. The code of a rule is in `rules/`, under its id.

import type { Severity, Verdict } from '../base/public-data.js';

export interface Rule {
  readonly severity: Severity;
  /** An operator with this finding in its table or steps gets this verdict, or a worse one from another finding. */
  readonly verdict?: Exclude<Verdict, 'passed'>;
  /** Whether this finding in a definition keeps `render` and `sync` from writing. */
  readonly stopsWriting?: boolean;
  /** The finding reports a limit of optable and not a fault in the source, so `--strict` does not fail on it. */
  readonly passesStrict?: boolean;
  /** Whether all findings of this rule are merged into one, even across files. */
  readonly once?: boolean;
  /** The rule runs only with this option of `check`. */
  readonly onlyWith?: 'against' | 'support' | 'spelling' | 'hints';
  /** Whether the rule also runs without that option, if the definitions link a document. */
  readonly alsoLinked?: boolean;
  /** The rule's description in docs/rules.md, in Markdown. */
  readonly manual: string;
}

/** The rules of one section of docs/rules.md. */
export interface RuleGroup {
  readonly title: string;
  readonly introduction?: string;
  readonly rules: Readonly<Record<string, Rule>>;
}

function ruleWith(defaults: Omit<Rule, 'manual'>): (manual: string, overrides?: Partial<Rule>) => Rule {
  return (manual, overrides) => ({ ...defaults, manual, ...overrides });
}

const error = ruleWith({ severity: 'error', verdict: 'failed', stopsWriting: true });
const errorWithoutVerdict = ruleWith({ severity: 'error', stopsWriting: true });
const errorElsewhere = ruleWith({ severity: 'error', stopsWriting: false });
const warning = ruleWith({ severity: 'warning' });
const limitation = ruleWith({ severity: 'warning', passesStrict: true });
const unread = ruleWith({ severity: 'warning', verdict: 'unread', passesStrict: true });
const undecided = ruleWith({ severity: 'warning', verdict: 'undecided' });
const hint = ruleWith({ severity: 'hint', onlyWith: 'hints' });

export const RULE_GROUPS = [
  {
    title: 'Tables against steps',
    introduction:
      'These come from [the proof](proof.md). A finding shows the smallest faulty call that optable found. To follow that call through the steps, run `optable infer CALL --trace`.',
    rules: {
      'output-rank': error('The steps give an output a rank that its table does not allow'),
      'output-type': error('The steps give an output a data type that its table does not allow'),
      'output-count': error('The steps give more or fewer outputs than the table lists for the call'),
      'never-accepted': error(
        'The table or signature allows something, such as a rank, a data type, an enum value or an omitted input, but the steps reject every call that has it',
      ),
      // The finding points at a cell, but the fault is a missing step, so the table can still be rendered.
      unenforced: error("A document's steps accept an input that its table forbids", { stopsWriting: false }),
      'step-fault': error(
        "A step can't be carried out: for example, it indexes past a list's end, divides by zero, uses a missing or wrongly typed value, gives an invalid dimension, or loops forever",
      ),
      decomposition: error(
        "A definition's `decomposition` rejects a call that its steps accept, breaks on it, or gives other outputs",
      ),
      'required-output': warning(
        'Implementations must support the ranks of some inputs, but need not support the low rank of the resulting output',
      ),
      'unused-argument': warning('A data type or a permutation is validated, but has no effect on any output'),
      undecided: undecided('optable could neither prove the operator right nor find a fault'),
      'loose-cell': hint("An output's cell is correct, but allows more than the steps ever give"),
      'large-output': hint('An output can have more elements than an input may have', { once: true }),
      'idle-requirement': hint("A requirement in an operator's own steps never rejects a call"),
      'unused-attribute': hint('No step or cell reads an attribute'),
    },
  },
  {
    title: 'Tables and examples',
    rules: {
      'required-limits': error(
        'A table requires a data type or rank that it does not allow, or two operands joined by `same as` have different required ones',
      ),
      'not-supported': errorElsewhere('The implementation lacks an operator, or a required data type or rank', {
        onlyWith: 'support',
      }),
      example: errorWithoutVerdict('An example states another result than the steps give'),
      'example-undecided': limitation("optable can't tell whether an example with named dimensions is right"),
    },
  },
  {
    title: 'Definitions against a document',
    rules: {
      'table-differs': error('A cell, row or table differs between the two sources', { onlyWith: 'against' }),
      'steps-differ': error(
        'The steps of the two sources give different results for a call. One mistake can cause several findings',
        { onlyWith: 'against', alsoLinked: true },
      ),
      'data-types-differ': errorElsewhere("`dataTypes` and the linked document's enum list different types"),
    },
  },
  {
    title: 'Steps and cells',
    rules: {
      'unknown-name': error('A cell, a step or the WebIDL uses a name that is not declared'),
      'wrong-arguments': error('A step calls a function or an algorithm with the wrong arguments'),
      'unused-variable': warning('A variable is set and never read'),
      'input-limit': error('The text exceeds a [limit](commands.md#limits) on size or nesting'),
      'overwritten-option': warning("A step that sets an option's default can also overwrite the caller's value"),
      'redeclared-variable': warning('A "Let" declares a variable that is in scope already'),
      'skipped-argument': warning(
        "A step omits an algorithm's optional argument but passes a later one, which lands in the wrong position",
      ),
      'set-past-end': warning('A step sets an item past the end of a list'),
      'changed-argument': undecided(
        "A step changes the caller's operand, or its descriptor or shape, instead of a copy",
      ),
      'shared-value': undecided('A step changes a list or descriptor that a later step reads through another variable'),
      'unreachable-step': warning('A step follows one that always returns, throws, breaks or continues'),
      'missing-case': warning('A switch has no case for a value of its enum, and no "Otherwise"'),
      'ambiguous-step': warning(
        'A sentence has [two readings](wording.md#two-readings). optable runs the likelier one',
      ),
      'wrong-cast': error(
        "A document's algorithm for casting numbers changes one that fits the data type, or returns one that does not fit",
      ),
      'defined-twice': error('A document has two definitions of an algorithm or a term that steps use'),
      'wrong-guard': error(
        'The definition of "can build" or "validate operand" rejects valid calls, rejects nothing, or has a test with no effect',
      ),
      'named-dimension': undecided(
        'A document lets a dimension be a name, but the steps that read dimensions are checked only for numbers',
        { passesStrict: true },
      ),
      'unread-step': unread('optable does not understand a sentence. See [the wording to use](wording.md)'),
    },
  },
  {
    title: 'The builder and the graph',
    introduction:
      'A *node* is the operator that a method adds to the graph. Each warning marks a departure from a [convention](bikeshed.md#conventions) that most methods in the document follow.',
    rules: {
      miswired: error('A step [tests or connects the wrong object](bikeshed.md#graph-steps)'),
      'odd-first-step': warning('The steps do not begin by testing that the builder can still build'),
      'operand-not-validated': warning("The steps accept another builder's operand"),
      'odd-exception': warning('A step throws another type of exception than most steps do for that cause'),
      'odd-operator-name': warning('The node is not named after its method'),
      'argument-not-recorded': warning('An argument of the method is not passed to the node'),
      'operand-not-connected': warning("An operand is missing from the node's inputs"),
      'odd-operand-order': warning("The node lists an operand twice, or out of the method's order"),
      'result-not-connected': warning('A returned operand is not linked to its builder or its node'),
      'range-not-enforced': warning('An integer argument lacks `[EnforceRange]`'),
      'odd-options': warning('An options dictionary does not inherit from the usual base dictionary'),
    },
  },
  {
    title: 'A document',
    rules: {
      signature: error(
        'A table, link, list of arguments or members, header of steps or [limits dictionary](bikeshed.md) disagrees with the WebIDL or names the wrong operator. Also, the WebIDL declares a name twice',
      ),
      'table-structure': error(
        'A table, or its id, heading, row or cell, is missing, repeated or malformed. That includes stray tags and cycles of "same as"',
      ),
      'unclosed-markup': error('A comment, link, note or code block is never closed, or a tag lacks its `>`'),
      'merge-conflict': error('The document contains merge conflict markers'),
      'include-failed': error("An included file can't be read, or includes itself"),
      'unread-markup': unread(
        "A table, steps or WebIDL are inside [markup](bikeshed.md#markup) such as `<del>`, so optable can't tell whether they apply",
      ),
      'stray-indent': warning("A step's indentation suggests another nesting level than Bikeshed gives it"),
      'idl-syntax': error(
        "WebIDL does not parse. optable reports each block's first error, and skips the faulty members",
      ),
      'idl-default': error('The default of an argument or option has the wrong type'),
      'unread-idl': unread('The WebIDL allows calls that [the proof does not cover](bikeshed.md#webidl)'),
      'lost-operator': error(
        'A method looks like an operator, but is not checked because its return type is not the tensor type',
      ),
      'doc-result': warning(
        'A "Returns" paragraph [states a rank or shape](wording.md#what-returns-states) that the steps do not give',
      ),
      'foreign-link': warning(
        "An operator's section links a member of an unrelated interface, although the tensor or the builder has a member of that name",
      ),
      'misleading-link': warning(
        'A link shows the name of one term, member or value but leads to another, as in `[=list/append\\|prepend=]`',
      ),
      'not-a-specification': error('The document has no WebIDL method that takes and returns a tensor'),
    },
  },
  {
    title: "A document's JavaScript",
    introduction: 'These come from [running the code](bikeshed.md#javascript), and change no verdict.',
    rules: {
      emulation: warning('An emulation throws on an accepted call, or gives other outputs than its operator'),
      'code-example': warning('Other code throws, or gives another shape than its comment states'),
      'untested-emulation': limitation(
        "An emulation can't be tested, or the text limits it in words that can't be read",
      ),
    },
  },
  {
    title: 'Definitions',
    introduction: '[Definitions](definitions.md) describes the format.',
    rules: {
      'yaml-syntax': error('The file is invalid YAML, or uses YAML syntax by accident'),
      'text-cut': warning('A sentence contains ` #`, so YAML takes its rest for a comment'),
      'step-syntax': error("A step can't be parsed"),
      'call-syntax': errorWithoutVerdict("An example's call or result can't be parsed"),
      'unknown-key': error('A key is not part of the format'),
      'missing-key': error('A required key is missing'),
      'invalid-value': error('A value has the wrong form'),
      'invalid-cell': error('A `types` or `ranks` cell is malformed or ambiguous'),
      'invalid-name': error('A name is not an identifier, or is a reserved word'),
      'duplicate-name': error('An operator, table id, key or list item is given twice'),
      'same-as-cycle': error('Cells refer to each other in a cycle'),
      'recursive-function': error('Shared functions, or operators, call each other in a cycle'),
      'unknown-format': error('This release does not read that `format`'),
      'no-operators': error('The folder defines no operator'),
    },
  },
  {
    title: 'Descriptions',
    introduction: '[Descriptions](definitions.md#descriptions) shows how to allow a word or silence a finding.',
    rules: {
      'doc-unknown-name': warning(
        'A description mentions a name that its operator does not have, in code style or in a list of arguments',
      ),
      'doc-unknown-link': warning('A link leads to no operator or glossary term'),
      'doc-rank': warning('Text gives an operand a rank, such as "2-D", that its table does not'),
      'doc-type': warning('Text gives an operand other data types than its table does'),
      'doc-copied': warning('Text seems to be pasted from an unrelated operator'),
      'doc-spelling': warning('A word is not in the dictionary', { onlyWith: 'spelling' }),
      'doc-missing': warning(
        "A definition has no summary or no example, or a document's index of operators omits some",
      ),
    },
  },
  {
    title: 'The run itself',
    rules: {
      'table-unmatched': warning('`sync` found a table with no definition, or a definition with no table'),
      'not-imported': warning('`import` left out a table or an operator'),
      'required-by-accident': warning(
        '`sync` makes a type required through `any`, or a set that allowed cells use too',
      ),
      'not-written': errorWithoutVerdict(
        "`import` or `sync` wrote nothing, because the result would lose a person's text or fail to load",
      ),
      'not-drafted': errorWithoutVerdict("`draft` can't put a definition into words"),
      template: errorWithoutVerdict('A template override is broken'),
      'stale-baseline': warning('A baseline lists a finding that no longer occurs'),
      'not-checked': errorWithoutVerdict(
        "A file can't be read, or the command line is wrong. Only JSON and GitHub reports use this id",
      ),
    },
  },
] as const satisfies readonly RuleGroup[];

type IdsOf<Group> = Group extends { readonly rules: infer Rules } ? keyof Rules : never;

/** Baselines store ids, so a released id must keep its meaning. A new kind of fault gets a new id. */
export type RuleId = IdsOf<(typeof RULE_GROUPS)[number]>;

export const RULES: Readonly<Record<RuleId, Rule>> = Object.assign({}, ...RULE_GROUPS.map(({ rules }) => rules));
