import { compare, isInteger, type Num, ratio } from '../base/number.js';
import type { CheckResult } from '../base/public-data.js';
import type { LocatedText, SourceFile, Span, Word } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import type { Call } from './call.js';
import type { Code } from './code.js';
import type { Explanation } from './explanation.js';
import type { GraphStep } from './graph.js';
import type { StatedFormats } from './number-formats.js';
import type { Expression, Routine, Step } from './steps.js';
import type { Table } from './table.js';
import type { TensorType } from './tensor-type.js';
import type { Dimension, Value } from './value.js';

/** A variadic input is a list of tensors. A union has at most one list and one member that is no list. */
export type ParameterType =
  /** For a `constant` tensor, a call also gives the elements. */
  | { readonly kind: 'tensor'; readonly constant?: boolean }
  | { readonly kind: 'bool' | 'dataType' | 'string' }
  | IntegerType
  /** An unrestricted number may be infinite. */
  | { readonly kind: 'float'; readonly unrestricted?: boolean }
  | { readonly kind: 'enum'; readonly values: readonly string[] }
  /** A list of tensors needs at least one item, unless `mayBeEmpty` is set. */
  | { readonly kind: 'list'; readonly item: ParameterType; readonly mayBeEmpty?: boolean }
  | { readonly kind: 'union'; readonly members: readonly ParameterType[] };

export const INTEGER_RANGES = { uint: [0, 2 ** 32 - 1], int: [-(2 ** 31), 2 ** 31 - 1] } as const;

/** The types that are left when all lists and unions are unwrapped. */
export function scalarsOf(type: ParameterType): ParameterType[] {
  if (type.kind === 'list') return scalarsOf(type.item);
  return type.kind === 'union' ? type.members.flatMap(scalarsOf) : [type];
}

/** Picks a union's member for a list, or else for a single value. Any other type gives itself. */
export function memberFor(type: ParameterType | undefined, isList: boolean): ParameterType | undefined {
  if (type?.kind !== 'union') return type;
  const member = type.members.find(({ kind }) => (kind === 'list') === isList);
  return memberFor(member, isList);
}

export function enumValues(type: ParameterType | undefined): readonly string[] {
  return type ? scalarsOf(type).flatMap((scalar) => (scalar.kind === 'enum' ? scalar.values : [])) : [];
}

export interface IntegerType {
  readonly kind: 'uint' | 'int';
  /** The width of the type. The default is 32. */
  readonly bits?: number;
  /** If set, a 64-bit type has its full range. Otherwise it has only JavaScript's safe integers. */
  readonly allBits?: boolean;
  /** How a number outside the range is converted. If this is absent, such a number rejects the call. */
  readonly converts?: 'wrap' | 'clamp';
  /** The fractional part is dropped before the range check, as WebIDL's `[EnforceRange]` does. */
  readonly truncates?: true;
}

export function rangeOf({ kind, bits = 32, allBits, converts }: IntegerType): readonly [min: Num, max: Num] {
  if (bits === 32) return INTEGER_RANGES[kind];
  // WebIDL limits 64-bit types to the safe integers, unless the conversion wraps.
  if (bits === 64 && !allBits && converts !== 'wrap')
    return [kind === 'uint' ? 0 : Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
  const count = 2n ** BigInt(kind === 'uint' ? bits : bits - 1);
  return [kind === 'uint' ? 0 : ratio(-count), ratio(count - 1n)];
}

export function isInRange(value: Num, type: IntegerType): boolean {
  const [min, max] = rangeOf(type);
  return isInteger(value) && compare(value, min) >= 0 && compare(value, max) <= 0;
}

/** An input or an attribute. */
export interface Parameter {
  readonly name: string;
  readonly span: Span;
  readonly type: ParameterType;
  /** Whether a call may omit it. This is true for every parameter with a default. */
  readonly optional: boolean;
  readonly default?: Value;
  /** Whether it is a member of the operator's options dictionary, and not a positional argument. */
  readonly inOptions: boolean;
  /** The WebIDL dictionary that declares it. That may be an ancestor of the operator's options dictionary. */
  readonly dictionary?: string;
}

/** The variable that stands for the output in a `Stated` test. Its space keeps it from clashing with an argument. */
export const RESULT = 'the result';

/** A claim that a document's descriptive text makes about an operator's result. */
export interface Stated {
  /** A condition on the arguments and `RESULT`. */
  readonly test: Expression;
  /** The index of the output that the claim is about. If it is absent, the claim is about every output. */
  readonly output?: number;
  readonly words: string;
  readonly span: Span;
}

export interface Algorithm {
  readonly body: readonly Step[];
  readonly span: Span;
  /** If true, the input cells reject a call before the steps run. If false, the steps must test the cells. */
  readonly cellsRejectFirst: boolean;
  /** The language of the text at `span`. It matters only for displaying the steps. */
  readonly form: 'yaml' | 'prose';
  /** What a document's steps do with the builder and the graph. */
  readonly graph?: readonly GraphStep[];
  readonly stated?: readonly Stated[];
}

/** Parsed steps. Those that call operators can be compiled only once all the definitions have been read. */
export interface Block {
  readonly span: Span;
  /** The name in each `op.NAME(…)`. */
  readonly calls: readonly Word[];
  /** The result must not be run if an error was added to `problems`, or if `callees` lacks one of the names. */
  compile(callees: ReadonlyMap<string, Routine> | undefined, problems: Finding[]): Algorithm;
}

export interface Operator {
  readonly name: string;
  readonly span: Span;
  /** Positional parameters in their order, then the members of the options dictionary. */
  readonly parameters: readonly Parameter[];
  /** The trailing options argument, where the signature has one. */
  readonly options?: { readonly name: string; readonly dictionary: string };
  /** The members of an operator family share one table. Only an operator from a document can lack one. */
  readonly table?: Table;
  /** The members of a YAML family share one algorithm. It is absent if the steps are in an unlinked document. */
  readonly algorithm?: Algorithm;
  /** Other steps that must give the same outputs for every call that the operator accepts. */
  readonly decomposition?: Algorithm;
  /** The blocks from which `linkCalls` compiles the two fields above. Steps that call no operator have none. */
  readonly blocks?: { readonly algorithm?: Block; readonly decomposition?: Block };
  /** The first error that prevents the operator from running. The signature and table may then be incomplete. */
  readonly broken?: Finding;
}

export interface Example {
  readonly call: Call<Dimension>;
  /** Each dimension is an expression over the call's names. */
  readonly gives: readonly TensorType<Expression>[] | 'error';
  /** The conditions on the named dimensions under which the call is accepted. It is absent if none are stated. */
  readonly provided?: readonly Expression[];
  readonly callSpan: Span;
  readonly givesSpan: Span;
}

/** For each rule id, the words or names that the rule must not report. */
export type Allowances = ReadonlyMap<RuleId, readonly string[]>;

/** The descriptive parts of a definition file. All text is Markdown. */
export interface Documentation {
  readonly category?: string;
  /** The version of the specification that this definition dates from. */
  readonly since?: string;
  readonly summary?: LocatedText;
  readonly description?: LocatedText;
  /** A family member's own summary, by operator name. */
  readonly memberSummaries: ReadonlyMap<string, LocatedText>;
  /** The description of each input, attribute and output, by its name. */
  readonly argumentDescriptions: ReadonlyMap<string, LocatedText>;
  readonly examples: readonly Example[];
  readonly allow: Allowances;
  /** Set if a part could not be read. Something that is missing here may then exist in the file. */
  readonly incomplete: boolean;
}

export interface TensorLimits {
  readonly minDimension: number;
  readonly maxDimension: Num;
  /** The limit on a tensor's element count. It applies to inputs, and not to outputs. */
  readonly maxElements: Num;
}

export const DEFAULT_TENSOR_LIMITS = {
  minDimension: 1,
  maxDimension: 2 ** 31 - 1,
  maxElements: 2 ** 31 - 1,
} satisfies TensorLimits;

/** The specification-wide settings that are needed to run a call. */
export interface Universe {
  readonly dataTypes: readonly string[];
  readonly limits: TensorLimits;
  readonly numberFormats?: StatedFormats;
  /** Arguments that any call may pass although no signature lists them, such as `label`. */
  readonly ignoredArguments: readonly string[];
}

/** Copies these settings out of a whole specification, so that they can be compared or stored alone. */
export function universeOf({ dataTypes, limits, numberFormats, ignoredArguments }: Universe): Universe {
  return { dataTypes, limits, numberFormats, ignoredArguments } satisfies Record<keyof Universe, unknown>;
}

export const DEFAULT_IGNORED_ARGUMENTS: readonly string[] = ['label'];

export type StepCounts = CheckResult['steps'];

/** The model that the YAML reader or the document reader builds from its source. */
export interface Specification extends Universe {
  readonly kind: 'definitions' | 'document';
  /** The document, or optable.yaml. */
  readonly file: SourceFile;
  readonly title?: string;
  /** Markdown text that says where the definitions come from, and under which licence. */
  readonly credit?: LocatedText;
  /** The WebIDL names that Bikeshed's links use, and the address of the published specification. */
  readonly links: {
    readonly interface?: string;
    /** For an operator that `interface` does not declare itself, the mixin or parent interface that does. */
    readonly owners?: ReadonlyMap<string, string>;
    readonly tensorInterface?: string;
    readonly dataTypeEnum?: string;
    readonly url?: string;
  };
  /** The `document` that optable.yaml names, as written there. */
  readonly document?: { readonly path: string; readonly span: Span };
  /** The options dictionary of every operator that names no other, from optable.yaml. */
  readonly commonOptions?: string;
  /** The limits that optable.yaml sets explicitly. The others come from a linked document. */
  readonly statedLimits?: Partial<TensorLimits>;
  /** The named lists of data types in optable.yaml. */
  readonly typeSets?: ReadonlyMap<string, readonly string[]>;
  /** How the rendered outputs show a data type, where that is not by its name. */
  readonly displayNames?: ReadonlyMap<string, string>;
  /** The named constants of optable.yaml. In steps and cells, they are already replaced by their values. */
  readonly constants?: ReadonlyMap<string, Num>;
  /** Where optable.yaml names each shared function and its parameters. */
  readonly functionHeads?: ReadonlyMap<string, { readonly span: Span; readonly parameters: readonly Span[] }>;
  /** Where optable.yaml lists the data types. */
  readonly dataTypesSpan?: Span;
  /** The document that these definitions were linked to, with their tables in place of its own. */
  readonly linked?: Specification;
  readonly tables: readonly Table[];
  readonly operators: ReadonlyMap<string, Operator>;
  /** The operators that the source defines but `operators` omits, as when `--op` selected others. */
  readonly skippedOperators?: readonly string[];
  /** The documentation of each table. The map is empty if the source is a document. */
  readonly documentation: ReadonlyMap<Table, Documentation>;
  /** Terms and their Markdown definitions. */
  readonly glossary: ReadonlyMap<string, LocatedText>;
  readonly allow: Allowances;
  readonly steps: StepCounts;
  /** The findings that are known without running any steps. */
  readonly findings: readonly Finding[];
  /** A document's JavaScript, if it has any. */
  readonly code?: Code;
  /** Computes the hover for an offset in a document's `file`, on demand. */
  readonly explain?: (offset: number) => Explanation | undefined;
}

export function emptySpecification(kind: Specification['kind'], file: SourceFile): Specification {
  return {
    kind,
    file,
    dataTypes: [],
    limits: DEFAULT_TENSOR_LIMITS,
    ignoredArguments: DEFAULT_IGNORED_ARGUMENTS,
    links: {},
    tables: [],
    operators: new Map(),
    documentation: new Map(),
    glossary: new Map(),
    allow: new Map(),
    steps: { total: 0, read: 0, ignored: 0 },
    findings: [],
  };
}

export function isOperand({ type }: Parameter): boolean {
  return type.kind === 'tensor' || (type.kind === 'list' && type.item.kind === 'tensor');
}

export function isConstant(type: ParameterType | undefined): boolean {
  return type?.kind === 'list' ? isConstant(type.item) : type?.kind === 'tensor' && type.constant === true;
}

/** The operator's blocks that `linkCalls` compiles. */
export function blocksOf({ blocks }: Operator): Block[] {
  return [blocks?.algorithm, blocks?.decomposition].filter((block) => block !== undefined);
}

/** Whether a call of the operator gives a list of outputs. It is undefined if no table says so. */
export function givesList({ table }: Pick<Operator, 'table'>): boolean | undefined {
  const outputs = table?.outputs ?? [];
  return outputs.length === 0 ? undefined : outputs.length > 1 || outputs.some((row) => row.variadic || row.when);
}

export function positionalNames(parameters: readonly Parameter[]): string[] {
  return parameters.filter(({ inOptions }) => !inOptions).map(({ name }) => name);
}

/** Lists the arguments as the method's signature does: the positional ones, then the options dictionary. */
export function argumentNames({ parameters, options }: Operator): string[] {
  return [...positionalNames(parameters), ...(options ? [options.name] : [])];
}

/** Whether no operator and no table could be read from the source. */
export function isEmpty({ operators, tables }: Specification): boolean {
  return operators.size === 0 && tables.length === 0;
}

/** Names the operators that a check covers: the specification's own, then those that only a linked document has. */
export function operatorNames({ operators, linked }: Specification): string[] {
  return [...new Set([...operators.keys(), ...(linked?.operators.keys() ?? [])])];
}

/** Whether the linked document has steps for an operator besides its definition's. `check` compares the two. */
export function hasTwoSetsOfSteps({ operators, linked }: Specification, op: string): boolean {
  const theirs = linked?.operators.get(op)?.algorithm;
  return theirs !== undefined && theirs !== operators.get(op)?.algorithm;
}

/** Whether the whole source was read, with no error that made the reader skip a part. */
export function isLoaded({ findings }: Specification): boolean {
  return !findings.some(({ loadFailure }) => loadFailure);
}

/** Removes the operators whose definitions have errors. Rules would only report consequences of those errors. */
export function withoutBroken(spec: Specification): Specification {
  const broken = [...spec.operators.values()].filter((operator) => operator.broken);
  if (broken.length === 0) return spec;
  const isWhole = ({ ops }: Table): boolean => ops.some((op) => !spec.operators.get(op)?.broken);
  return {
    ...spec,
    tables: spec.tables.filter(isWhole),
    operators: new Map([...spec.operators].filter(([, operator]) => !operator.broken)),
    skippedOperators: [...(spec.skippedOperators ?? []), ...broken.map(({ name }) => name)],
    documentation: new Map([...spec.documentation].filter(([table]) => isWhole(table))),
  };
}
