// The data that the library returns and the JSON reporter prints. A release may add fields, but not remove any.

/** A `TensorType` as JSON holds it. */
export interface TensorData<Dimension = number> {
  readonly dataType: string;
  readonly shape: readonly Dimension[];
}

/** The bounds of a dimension whose size depends on the tensor's data. */
export interface SizeRange<End = number | bigint | string> {
  readonly min: End;
  readonly max: End;
}

/** A size is a bigint only where a number would round it. A string is a name, or an expression over names. */
export type AnyDimension = number | bigint | string | SizeRange;

export interface InputData<Dimension = number> extends TensorData<Dimension> {
  /** The elements of a constant input, in one flat list. */
  readonly value?: readonly (number | Dimension)[];
}

export type ArgumentData<Dimension = number> =
  number | Dimension | boolean | string | InputData<Dimension> | readonly ArgumentData<Dimension>[];

export interface CallData<Dimension = number> {
  readonly op: string;
  /** The arguments by name. The members of an options dictionary stand directly beside the positional arguments. */
  readonly args: Readonly<Record<string, ArgumentData<Dimension>>>;
}

/** Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface PlaceRange extends Place {
  /** The end of the text. The column is the one just after its last character. */
  readonly endLine: number;
  readonly endColumn: number;
}

export type Severity = 'error' | 'warning' | 'hint';

export type Verdict = 'passed' | 'failed' | 'undecided' | 'unread';

export interface FixData {
  readonly title: string;
  /** Each edit replaces a range with `text`. The ranges don't overlap. */
  readonly edits: readonly (PlaceRange & { readonly text: string })[];
}

export interface FindingData extends PlaceRange {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** Every operator that is affected. One cause gives one finding, however many operators it affects. */
  readonly ops: readonly string[];
  readonly operand?: string;
  /** The smallest call that demonstrates the fault. */
  readonly call?: CallData<number | bigint>;
  /** Other places that are involved, with the most direct cause first. */
  readonly related?: readonly (Place & { readonly message: string })[];
  /** The correction that `check --fix` applies. It is given only where just one correction makes sense. */
  readonly fix?: FixData;
  /** A possible correction, which `--fix` does not apply because a person must decide. */
  readonly suggestion?: FixData;
}

export type OperatorCounts = Readonly<Record<'total' | Verdict, number>>;

export interface OperatorStatus {
  readonly op: string;
  /** The verdict depends only on the operator's table and steps, and not on its descriptions or on a baseline. */
  readonly verdict: Verdict;
  /** The highest rank that the check covers, or `all` where a proof has no bound on rank. */
  readonly ranks: number | 'all';
}

/** A path, or a `file:` URL as a string or an object. The type `URL` would need the DOM's or Node's types. */
export type PathLike = string | { readonly href: string; readonly protocol: string };

/** The type `Options`, except that the path options named by `Key` also accept URLs. */
export type WithUrls<Options, Key extends keyof Options> = Omit<Options, Key> & { readonly [Each in Key]?: PathLike };

export interface CheckOptions {
  /** Check only these operators. */
  readonly ops?: readonly string[];
  /** The highest rank that is covered where there is no proof for all ranks. The default is 6. */
  readonly maxRank?: number;
  readonly hints?: boolean;
  readonly spelling?: boolean;
  /** The path of a document to compare tables and steps with. */
  readonly against?: string;
  /** The path of an implementation's limits, as `opSupportLimits()` returns them, to hold against the tables. */
  readonly support?: string;
  /** The path of a baseline, whose findings are left out. */
  readonly baseline?: string;
}

/** How much of a document's JavaScript was run. An emulation is tested on some calls, and never proved. */
export interface CodeCounts {
  readonly emulations: number;
  /** The calls that the emulations were tested on, in all. */
  readonly calls: number;
  readonly examples: number;
  /** The blocks that could not be run, such as fragments and unused helpers. */
  readonly notRun: number;
}

export interface CheckResult {
  readonly findings: readonly FindingData[];
  /** The number of operators with each verdict. A baseline doesn't change these counts. */
  readonly ops: OperatorCounts;
  readonly operators: readonly OperatorStatus[];
  readonly steps: { readonly total: number; readonly read: number; readonly ignored: number };
  /** An operator that passed is correct for every call within these bounds. */
  readonly bounds: {
    readonly rank: number;
    readonly listLength: number;
    readonly variadicOperands: number;
    readonly outputs: number;
  };
  /** This is absent if the source has no JavaScript. */
  readonly code?: CodeCounts;
  /** How many findings the baseline excused. */
  readonly baselined: number;
  /** The files and folders that were skipped as hidden or as backups, if any. Only the command line reports these. */
  readonly skipped?: readonly string[];
}

export const FORMATS = ['html', 'bikeshed', 'markdown', 'json'] as const;
export type Format = (typeof FORMATS)[number];

export type Answer<Tensor = TensorData> =
  | { readonly outputs: readonly Tensor[] }
  /** The operator doesn't accept the call. */
  | { readonly rejected: string }
  /** The operator's steps go wrong on this call, for example by indexing past the end of a list. */
  | { readonly fault: string }
  /** The call is malformed: it has an unknown operator or argument, a missing argument, or a value of the wrong kind. */
  | { readonly invalid: string }
  /** The call is past one of optable's limits, or no formula was found for its named dimensions. */
  | { readonly undecided: string };

/** The answer to a call that may have named dimensions. A string in an output's shape is an expression over the names. */
export type NamedAnswer<Tensor = TensorData<AnyDimension>> =
  /** `provided` holds the conditions under which the call is accepted. A call with no names has none. */
  | { readonly outputs: readonly Tensor[]; readonly provided?: readonly string[] }
  | Exclude<Answer, { outputs: unknown }>;

/** A fragment that `render` and the remark plugin can give for each table. */
export type RenderPart = 'table' | 'attributes' | 'constraints';
export const PARTS: readonly RenderPart[] = ['table', 'attributes', 'constraints'];

export interface RenderOptions extends Pick<CheckOptions, 'baseline'> {
  /** The default is `html` and `json`. */
  readonly formats?: readonly Format[];
  /** The fragments to give for each table. The default is `table`. */
  readonly parts?: readonly RenderPart[];
  /** The path of a folder of templates that replace the default ones. */
  readonly templates?: string;
}
