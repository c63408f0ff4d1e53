import { listed, nearestName } from '../../base/wording.js';
import { respelling } from '../../findings/fix.js';
import { Entry } from './entry.js';
import type { TextNode } from './scalar-text.js';

/** The valid keys of each kind of mapping. The JSON Schema generator compiles only if it describes exactly these. */
export const KEYS = {
  config: [
    'format',
    'dataTypes',
    'title',
    'credit',
    'typeSets',
    'functions',
    'constants',
    'displayNames',
    'numberFormats',
    'limits',
    'ignoredArguments',
    'document',
    'idPrefix',
    'options',
    'links',
    'glossary',
    'allow',
  ],
  function: ['parameters', 'steps'],
  limits: ['minDimension', 'maxDimension', 'maxElements'],
  numberFormat: ['precision', 'minExponent', 'largest', 'infinity'],
  links: ['interface', 'tensorInterface', 'dataTypeEnum', 'url'],
  allow: [
    'doc-unknown-name',
    'doc-unknown-link',
    'doc-copied',
    'doc-spelling',
    'doc-missing',
    'doc-rank',
    'doc-type',
    'unused-argument',
    'unused-attribute',
  ],
  table: [
    'op',
    'id',
    'caption',
    'category',
    'since',
    'summary',
    'description',
    'members',
    'options',
    'positional',
    'typeVariables',
    'combinations',
    'inputs',
    'attributes',
    'outputs',
    'steps',
    'decomposition',
    'examples',
    'allow',
  ],
  options: ['dictionary', 'name'],
  input: ['description', 'types', 'ranks', 'required', 'optional', 'variadic', 'constant'],
  output: ['description', 'types', 'ranks', 'required', 'when', 'variadic', 'optional'],
  required: ['types', 'ranks'],
  openCell: ['unchecked'],
  attribute: ['description', 'type', 'default', 'optional'],
  example: ['call', 'gives', 'provided'],
} as const;

export type KeyOf<Kind extends keyof typeof KEYS> = (typeof KEYS)[Kind][number];

/** Reads a mapping with a fixed set of keys, and reports any other key. A key with no value counts as absent. */
export class Fields<Kind extends keyof typeof KEYS> extends Entry {
  private readonly given = new Map(this.children.map((field) => [field.key.text, field]));
  private readonly isMapping = this.value.kind === 'map' || this.isEmpty;

  constructor({ key, value, problems }: Entry, kind: Kind) {
    super(key, value, problems);
    const keys: readonly string[] = KEYS[kind];
    if (!this.isMapping) this.wrongShape(`a mapping with keys such as ${listed(keys.slice(0, 3), 'and')}`);
    const written = new Map(this.given);
    // A key that starts with `x-` is the user's own, for YAML anchors or for other tools.
    const unknown = [...written].filter(([name]) => !keys.includes(name) && !name.startsWith('x-'));
    for (const [name, field] of unknown) {
      const nearest = nearestName(name, keys);
      let hint = nearest ? `Did you mean \`${nearest}\`?` : `The keys here are ${listed(keys, 'and')}.`;
      const [, head = ''] = /^(\w+):\S/.exec(name) ?? [];
      if (keys.includes(head)) hint = `Put a space after \`${head}:\`.`;
      const unused = keys.filter((each) => !written.has(each));
      const message = `\`${name}\` is not a key of \`${key.text}\`. ${hint}`;
      this.report('unknown-key', field.key.span, message, respelling(field.key.span, name, unused));
      // The value is read under the nearest valid key, so that one typo gives one error.
      if (nearest && !written.has(nearest)) this.given.set(nearest, field);
    }
  }

  get(key: KeyOf<Kind>): Entry | undefined {
    return this.raw(key)?.isEmpty ? undefined : this.raw(key);
  }

  /** Unlike `get`, this also returns an entry whose value is empty. */
  raw(key: KeyOf<Kind>): Entry | undefined {
    return this.given.get(key);
  }

  /** Gets a required key. If it is missing, the error shows `example` as a value to write. */
  need(key: KeyOf<Kind>, example: string): Entry | undefined {
    const entry = this.get(key);
    if (entry || !this.isMapping) return entry;
    const empty = this.raw(key);
    const message = empty
      ? `\`${key}\` is empty. Write, for example, \`${key}: ${example}\`.`
      : `\`${this.key.text}\` has no \`${key}\`. Add it, as in \`${key}: ${example}\`.`;
    return this.report('missing-key', (empty ?? this).key.span, message);
  }

  entries(key: KeyOf<Kind>): Entry[] {
    return this.get(key)?.asEntries() ?? [];
  }

  text(key: KeyOf<Kind>): TextNode | undefined {
    return this.get(key)?.asText();
  }

  /** Reads free text, such as a summary, with a warning if YAML cut it short at a `#`. */
  wording(key: KeyOf<Kind>): TextNode | undefined {
    this.raw(key)?.warnIfCut();
    return this.text(key);
  }

  flag(key: KeyOf<Kind>): boolean | undefined {
    return this.get(key)?.asBoolean();
  }

  identifier(key: KeyOf<Kind>, what: string): string | undefined {
    const word = this.text(key);
    return word && this.checkIdentifier(what, word) ? word.text : undefined;
  }
}
