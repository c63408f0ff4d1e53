import { compare, isInteger, type Num, ratio } from '../base/number.js';
import type { LocatedText, SourceFile, Span } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { RuleId } from '../findings/registry/index.js';
import type { Call } from './call.js';
import type { Explanation } from './explanation.js';
import type { GraphStep } from './graph.js';
import type { StatedFormats } from './number-formats.js';
import type { Expression, Step } from './steps.js';
import type { Table } from './table.js';
import type { TensorType } from './tensor-type.js';
import type { Dimension, Value } from './value.js';

/** A variadic input is a list of tensors. A union has at most one list and one member that is no list. */
export type ParameterType =
  /** A call gives the elements of a `constant` one. */
  | { readonly kind: 'tensor'; readonly constant?: boolean }
  | { readonly kind: 'bool' | 'dataType' | 'string' }
  | IntegerType
  /** An unrestricted number may be infinite. */
  | { readonly kind: 'float'; readonly unrestricted?: boolean }
  | { readonly kind: 'enum'; readonly values: readonly string[] }
  /** A list of tensors has at least one, unless it `mayBeEmpty`. */
  | { readonly kind: 'list'; readonly item: ParameterType; readonly mayBeEmpty?: boolean }
  | { readonly kind: 'union'; readonly members: readonly ParameterType[] };

export const INTEGER_RANGES = { uint: [0, 2 ** 32 - 1], int: [-(2 ** 31), 2 ** 31 - 1] } as const;

export function enumValues(type: ParameterType | undefined): readonly string[] {
  if (type?.kind === 'list') return enumValues(type.item);
  if (type?.kind === 'union') return type.members.flatMap(enumValues);
  return type?.kind === 'enum' ? type.values : [];
}

export interface IntegerType {
  readonly kind: 'uint' | 'int';
  /** 32 by default. */
  readonly bits?: number;
  /** A 64-bit type has its whole range, and not just the integers that JavaScript has. */
  readonly allBits?: boolean;
  /** How any other number is brought into the range. Without this, it rejects the call. */
  readonly converts?: 'wrap' | 'clamp';
  /** A fraction is dropped before the range is tested, as `[EnforceRange]` has it. */
  readonly truncates?: true;
}

export function rangeOf({ kind, bits = 32, allBits, converts }: IntegerType): readonly [min: Num, max: Num] {
  if (bits === 32) return INTEGER_RANGES[kind];
  // Only by wrapping does WebIDL reach integers that JavaScript lacks.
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
  /** A call may leave it out. True for every parameter with a default. */
  readonly optional: boolean;
  readonly default?: Value;
  /** It is a member of the operator's options dictionary, not a positional argument. */
  readonly inOptions: boolean;
  /** The dictionary that declares it in a document's WebIDL, which the options may only inherit from. */
  readonly dictionary?: string;
}

/** The name of an output in `Stated`. No argument can be spelt so. */
export const RESULT = 'the result';

/** What a document's text states of an operator's result. */
export interface Stated {
  /** A condition on the arguments and `RESULT`. */
  readonly test: Expression;
  /** The position of the output that it is about, if not all of them. */
  readonly output?: number;
  readonly words: string;
  readonly span: Span;
}

export interface Algorithm {
  readonly body: readonly Step[];
  readonly span: Span;
  /** Input cells reject a call before these steps run. Otherwise the steps must reject it themselves. */
  readonly cellsRejectFirst: boolean;
  /** How the text at `span` is written, for showing it. */
  readonly form: 'yaml' | 'prose';
  /** What a document's steps do with the builder and the graph. */
  readonly graph?: readonly GraphStep[];
  readonly stated?: readonly Stated[];
}

export interface Operator {
  readonly name: string;
  readonly span: Span;
  /** Positional parameters in their order, then the members of the options dictionary. */
  readonly parameters: readonly Parameter[];
  /** The trailing options argument, where the signature has one. */
  readonly options?: { readonly name: string; readonly dictionary: string };
  /** Shared by a family. Only a document can lack one. */
  readonly table?: Table;
  /** Shared by a family in YAML. Absent until definitions are linked to the document that holds their steps. */
  readonly algorithm?: Algorithm;
  /** The first error that keeps it from running. Its signature and table are then only what could be read of them. */
  readonly broken?: Finding;
}

export interface Example {
  readonly call: Call<Dimension>;
  /** Each dimension is an expression over the call's names. */
  readonly gives: readonly TensorType<Expression>[] | 'error';
  /** Absent where the example doesn't say which sizes are accepted. */
  readonly provided?: readonly Expression[];
  readonly callSpan: Span;
  readonly givesSpan: Span;
}

/** For a rule id, the words or names that it must let pass. */
export type Allowances = ReadonlyMap<RuleId, readonly string[]>;

/** What a definition file says about its table, apart from the cells. All text is Markdown. */
export interface Documentation {
  readonly category?: string;
  /** The version of the specification that this definition dates from. */
  readonly since?: string;
  readonly summary?: LocatedText;
  readonly description?: LocatedText;
  /** A family member's own summary, by operator name. */
  readonly memberSummaries: ReadonlyMap<string, LocatedText>;
  /** By the name of an input, attribute or output. */
  readonly argumentDescriptions: ReadonlyMap<string, LocatedText>;
  readonly examples: readonly Example[];
  readonly allow: Allowances;
  /** Some of it could not be read, so what is absent may be there. */
  readonly incomplete: boolean;
}

export interface TensorLimits {
  readonly minDimension: number;
  readonly maxDimension: Num;
  /** Binds inputs only. */
  readonly maxElements: Num;
}

export const DEFAULT_TENSOR_LIMITS = {
  minDimension: 1,
  maxDimension: 2 ** 31 - 1,
  maxElements: 2 ** 31 - 1,
} satisfies TensorLimits;

/** What running a call needs to know of its specification. */
export interface Universe {
  readonly dataTypes: readonly string[];
  readonly limits: TensorLimits;
  readonly numberFormats?: StatedFormats;
  /** Any call may carry these, although no signature lists them. */
  readonly ignoredArguments: readonly string[];
}

export const DEFAULT_IGNORED_ARGUMENTS: readonly string[] = ['label'];

export interface FunctionHead {
  readonly span: Span;
  readonly parameters: readonly Span[];
}

export interface StepCounts {
  readonly total: number;
  readonly read: number;
  readonly ignored: number;
}

/** What either reader makes of its source. */
export interface Specification extends Universe {
  readonly kind: 'definitions' | 'document';
  /** The document, or optable.yaml. */
  readonly file: SourceFile;
  readonly title?: string;
  /** Markdown: where the facts come from, and under which licence. */
  readonly credit?: LocatedText;
  /** The WebIDL names that Bikeshed's links use, and the address of the published specification. */
  readonly links: {
    readonly interface?: string;
    /** By operator, the mixin or parent that declares it in place of `interface`. */
    readonly owners?: ReadonlyMap<string, string>;
    readonly tensorInterface?: string;
    readonly dataTypeEnum?: string;
    readonly url?: string;
  };
  /** The `document` that optable.yaml names, as written there. */
  readonly document?: { readonly path: string; readonly span: Span };
  /** The options dictionary of every operator that names no other, from optable.yaml. */
  readonly commonOptions?: string;
  /** Those that optable.yaml sets. A linked document gives the others. */
  readonly statedLimits?: Partial<TensorLimits>;
  /** The named lists of data types in optable.yaml. */
  readonly typeSets?: ReadonlyMap<string, readonly string[]>;
  /** Named numbers. Steps and cells hold their values. */
  readonly constants?: ReadonlyMap<string, Num>;
  /** Where optable.yaml names each shared function and its parameters. */
  readonly functionHeads?: ReadonlyMap<string, FunctionHead>;
  /** Where optable.yaml lists the data types. */
  readonly dataTypesSpan?: Span;
  /** The document that these definitions were linked to, with their tables in place of its own. */
  readonly linked?: Specification;
  readonly tables: readonly Table[];
  readonly operators: ReadonlyMap<string, Operator>;
  /** Defined, but not in `operators`, as when only some were asked for. */
  readonly skippedOperators?: readonly string[];
  /** Empty for a document. */
  readonly documentation: ReadonlyMap<Table, Documentation>;
  /** Terms and their Markdown definitions. */
  readonly glossary: ReadonlyMap<string, LocatedText>;
  readonly allow: Allowances;
  readonly steps: StepCounts;
  /** What shows without running any steps. */
  readonly findings: readonly Finding[];
  /** What stands at an offset of a document's `file`. It is worked out only when asked for. */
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

export function positionalNames(parameters: readonly Parameter[]): string[] {
  return parameters.filter(({ inOptions }) => !inOptions).map(({ name }) => name);
}

/** As a method's signature lists them: the positional arguments, then the options dictionary. */
export function argumentNames({ parameters, options }: Operator): string[] {
  return [...positionalNames(parameters), ...(options ? [options.name] : [])];
}

/** Nothing could be read from its source. */
export function isEmpty({ operators, tables }: Specification): boolean {
  return operators.size === 0 && tables.length === 0;
}

/** Those that a check covers: its own, then those of a linked document that have no definition. */
export function operatorNames({ operators, linked }: Specification): string[] {
  return [...new Set([...operators.keys(), ...(linked?.operators.keys() ?? [])])];
}

/** Whether an operator has steps in the linked document that its definition does not run. A check compares the two. */
export function hasTwoSetsOfSteps({ operators, linked }: Specification, op: string): boolean {
  const theirs = linked?.operators.get(op)?.algorithm;
  return theirs !== undefined && theirs !== operators.get(op)?.algorithm;
}

/** No error kept a part of its source from being read. */
export function isLoaded({ findings }: Specification): boolean {
  return !findings.some(({ loadFailure }) => loadFailure);
}

/** The part that can be judged. A rule that looked at a broken operator would only report the same slip again. */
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
