import { remember } from '../base/collections.js';
import { isNum, type Num, ratio } from '../base/number.js';
import { type Span, spanAt, textOf } from '../base/source.js';
import { type Operator, type Specification, type Universe, universeOf } from './specification.js';
import { canReject, type Expression } from './steps.js';

/** The part of a specification that is needed to run calls. The reference page embeds it as JSON for its playground. */
export type PortableSpecification = Universe & Pick<Specification, 'operators'>;

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Operators or callers may share the objects under these keys, so each is written once and referred to by name. */
const SHARED = new Set(['table', 'algorithm', 'routine', 'parameters']);

/** The keys that are left out, because running a call does not need them. */
const LEFT_OUT = new Set(['span', 'graph', 'stated', 'asWritten', 'written', 'implied', 'decomposition', 'blocks']);

function numberToJson(value: Num): Json {
  if (typeof value !== 'number') return { ratio: [String(value.s * value.n), String(value.d)] };
  return Number.isFinite(value) ? value : { infinity: Math.sign(value) };
}

/**
 * The source text of a node that can reject a call, which the rejection message quotes. No position is stored, so
 * moving a line does not change the output.
 */
function quotation(node: Record<string, unknown>, parentKind: unknown): string | undefined {
  const rejects = node.kind === 'require' || canReject(node as Expression);
  if (!node.span || !(rejects || parentKind === 'require')) return undefined;
  return textOf(node.span as Span).replace(/\s*[\r\n]\s*/g, ' ');
}

/** Serializes as JSON with each shared object on its own line, which keeps diffs small when the page is committed. */
export function toPortable(spec: PortableSpecification): string {
  const parts = new Map<unknown, Json>();
  const keys = new Map<unknown, string>();

  const encode = (value: unknown, owner: string, parentKind?: unknown): Json => {
    if (isNum(value)) return numberToJson(value);
    if (Array.isArray(value)) return value.map((item) => encode(item, owner));
    if (typeof value !== 'object' || value === null) return value as Json;
    const node = value as Record<string, unknown>;
    const fields: Record<string, Json> = {};
    for (const key in node) {
      const field = node[key];
      if (LEFT_OUT.has(key) || field === undefined) continue;
      if (SHARED.has(key)) fields[key] = { part: share(field, `${owner}.${key}`) };
      else fields[key] = encode(field, owner, key === 'test' && !node.reason ? node.kind : undefined);
    }
    const quote = quotation(node, parentKind);
    if (quote) fields.quote = quote;
    return fields;
  };

  const share = (value: unknown, wanted: string): string =>
    remember(keys, value, () => {
      let key = wanted;
      for (let count = 2; parts.has(key); count++) key = `${wanted}${count}`;
      parts.set(key, null);
      parts.set(key, encode(value, key));
      return key;
    });

  for (const [name, operator] of spec.operators) share(operator, name);
  const lines = [encode(universeOf(spec), ''), ...parts].map((line) => JSON.stringify(line));
  return `[${lines.join(',\n')}]`;
}

/** Reads what `toPortable` wrote. Each node gets a span over its quoted text, or an empty span if it has none. */
export function fromPortable(text: string): PortableSpecification {
  const [universe, ...lines] = JSON.parse(text) as [Json, ...[string, Json][]];
  const parts = new Map(lines);
  const decoded = new Map<string, unknown>();
  const part = (key: string): unknown => remember(decoded, key, () => decode(parts.get(key) ?? null));

  const decode = (value: Json): unknown => {
    if (Array.isArray(value)) return value.map(decode);
    if (typeof value !== 'object' || value === null) return value;
    if (typeof value.part === 'string') return part(value.part);
    if (typeof value.infinity === 'number') return value.infinity * Infinity;
    if (Array.isArray(value.ratio)) return ratio(BigInt(String(value.ratio[0])), BigInt(String(value.ratio[1])));
    const quote = String(value.quote ?? '');
    const span: Span = spanAt({ path: '', text: quote }, 0, quote.length);
    return { ...Object.fromEntries(Object.entries(value).map(([key, field]) => [key, decode(field)])), span };
  };

  const names = [...parts.keys()].filter((key) => !key.includes('.'));
  return { ...(decode(universe) as Universe), operators: new Map(names.map((name) => [name, part(name) as Operator])) };
}
