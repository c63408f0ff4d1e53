// The plain data that the library and the JSON output share. Later releases may add to it, and never take away.

/** A `TensorType` as JSON holds it. */
export interface TensorData<Dimension = number> {
  readonly dataType: string;
  readonly shape: readonly Dimension[];
}

/** A size that depends on the data. */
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
  /** By name. The members of an options dictionary stand beside the positional arguments. */
  readonly args: Readonly<Record<string, ArgumentData<Dimension>>>;
}

/** Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export type Severity = 'error' | 'warning' | 'hint';

export type Verdict = 'passed' | 'failed' | 'undecided' | 'unread';

export interface FixData {
  readonly title: string;
  /** Each puts `text` in the place of a range. They don't overlap. */
  readonly edits: readonly (Place & { readonly endLine: number; readonly endColumn: number; readonly text: string })[];
}

export interface FindingData extends Place {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** Where the text that it points at ends: the line, and the column just past its last character. */
  readonly endLine: number;
  readonly endColumn: number;
  /** Every operator that this one cause affects. */
  readonly ops: readonly string[];
  readonly operand?: string;
  /** The smallest call that shows it. */
  readonly call?: CallData<number | bigint>;
  /** The nearest cause first. */
  readonly related?: readonly (Place & { readonly message: string })[];
  /** Its one evident correction, which `check --fix` makes. */
  readonly fix?: FixData;
  /** A correction that `--fix` leaves to the editor. */
  readonly suggestion?: FixData;
}

export interface OperatorCounts {
  readonly total: number;
  readonly passed: number;
  readonly failed: number;
  readonly undecided: number;
  readonly unread: number;
}

export interface OperatorStatus {
  readonly op: string;
  /** It rests on the operator's table and steps alone. */
  readonly verdict: Verdict;
  /** The highest rank that the check covers, or `all` where a proof has no bound on rank. */
  readonly ranks: number | 'all';
}

/** A path, or a `file:` URL as a string or an object. Naming `URL` would ask every program for its declaration. */
export type PathLike = string | { readonly href: string; readonly protocol: string };

/** `Options`, where the paths `Key` may be URLs too. */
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
  /** The path of a baseline, whose findings are left out. */
  readonly baseline?: string;
}

export interface CheckResult {
  readonly findings: readonly FindingData[];
  /** A baseline doesn't change these. */
  readonly ops: OperatorCounts;
  readonly operators: readonly OperatorStatus[];
  readonly steps: { readonly total: number; readonly read: number; readonly ignored: number };
  /** A pass covers every call within these. */
  readonly bounds: {
    readonly rank: number;
    readonly listLength: number;
    readonly variadicOperands: number;
    readonly outputs: number;
  };
  /** How many findings the baseline excused. */
  readonly baselined: number;
  /** From the command: the files and folders that were not read, as they are hidden or backups. */
  readonly skipped?: readonly string[];
}

export type Format = 'html' | 'bikeshed' | 'markdown' | 'json';

export type Answer<Tensor = TensorData> =
  | { readonly outputs: readonly Tensor[] }
  /** The operator doesn't accept the call. */
  | { readonly rejected: string }
  /** The operator's steps themselves break. */
  | { readonly fault: string }
  /** It is no call: an unknown operator or argument, a missing argument, or a value of the wrong kind. */
  | { readonly invalid: string }
  /** The call is past one of optable's limits, or no formula was found for its named dimensions. */
  | { readonly undecided: string };

/** For a call that may have named dimensions. A string in an output's shape is an expression over the names. */
export type NamedAnswer<Tensor = TensorData<AnyDimension>> =
  /** `provided` holds the conditions under which the call is accepted. A call with no names has none. */
  | { readonly outputs: readonly Tensor[]; readonly provided?: readonly string[] }
  | Exclude<Answer, { outputs: unknown }>;

export const FORMATS: readonly Format[] = ['html', 'bikeshed', 'markdown', 'json'];
