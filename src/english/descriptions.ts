// Reads what an operand's description says of its rank and data type. The text is free, so a statement counts only if
// it has a known form and no qualification. Names in the text are in backticks or quotes.

export interface Statements {
  readonly rank?: number;
  readonly types?: readonly string[];
  /** For each column, the operand that the text says has the same value. */
  readonly sameAs: { readonly types?: string; readonly ranks?: string };
}

/** Matches an opening such as "The 2-D weight tensor". A rank later in the text may be another operand's. */
const OPENING =
  /^(?:(?:The|An?) (?:(?!(?:of|for|to|or|least|most)\b)[a-z]+ ){0,3}?)?(\d+|one|two|three|four|five|six)(?:-?D|-dimensional)\b(?!,? (?:or|to|and)\b|, \d)/;
const NUMBERS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six'];
const OPENING_TYPE = /^(?:The|An?) (?:\d-?D )?([`"]\w+[`"]) tensor\b(?!,? or\b)/;
/** A statement must end its clause, since "of rank 2 or more" says something else. */
const END = String.raw`(?=\.?$|[;:]|,? (?:and (?:must|it|its|has|have|is|the same)|that|which|whose|with)\b)`;
const RANK = new RegExp(
  String.raw`\b(?:(?:of|with|has|have) rank (\d+)|(?:is|be) (?:an? )?(\d+)-?D(?: tensor)?|(?:^An?|(?:is|be) an?) scalar)${END}`,
);
const TYPES = new RegExp(
  String.raw`\b(?:be|is|are|[Tt]ensor of|(?:[Oo]f|has|have) (?:the )?(?:data )?type) ((?:[\x60"]\w+[\x60"](?:,? or |, )?)+)(?: values| elements)?${END}`,
);
const sameAs = (property: string): RegExp =>
  new RegExp(
    String.raw`\b(?:[Oo]f |with |[Hh]as |have )?(?:[Tt]he )?[Ss]ame (?:shape and )?${property}(?: and shape)? as (?:the )?\x60?(\w+)\x60?(?: tensor| operand)?${END}`,
  );
const SAME_TYPE = sameAs('(?:data ?|element )?[Tt]ype');
const SAME_RANK = sameAs('rank');
/** After the first sentence, only one that begins like this is still about the operand. */
const CONTINUES = /^(?:It|Must|Has|Of|Same|(?:Its|The) (?:same|values|elements|(?:data )?type))\b/;
/** Before a statement, these words may bring in something else for it to describe. */
const OTHER_SUBJECT = /`|\b(?:result|output)\b(?<!^The \w+)|\b(?:of|for|from|to|into|in|on|by|as|than) (?!type\b)/;
const HEDGE =
  /n['’]t\b|\b(?:if|unless|when\w*|except|but|not|no|never|otherwise|default\w*|without|may|can|usually|typically|often|example|such|e\.g)\b/i;

export function statementsIn(text: string): Statements {
  const sentences = text
    .split(/(?<=\.) (?=[A-Z`])/)
    .filter((sentence, index) => (index === 0 || CONTINUES.test(sentence)) && !HEDGE.test(sentence));
  const find = (form: RegExp): RegExpExecArray | null | undefined =>
    sentences
      .map((sentence) => form.exec(sentence))
      .find((match) => match && !OTHER_SUBJECT.test(match.input.slice(0, match.index)));
  const rank = OPENING.exec(text) ?? find(RANK);
  const count = rank?.[1] ?? rank?.[2] ?? 'zero';
  return {
    rank: rank ? (NUMBERS.includes(count) ? NUMBERS.indexOf(count) : Number(count)) : undefined,
    types: (find(TYPES) ?? find(OPENING_TYPE))?.[1]?.match(/(?<=[`"])\w+/g) ?? undefined,
    sameAs: { types: find(SAME_TYPE)?.[1], ranks: find(SAME_RANK)?.[1] },
  };
}
