// Finds the comments in JavaScript that state a shape, and the statement that each one is about.
import type { ShapeComment } from '../../../model/code.js';

const SHAPE_COMMENT =
  /(?:\/[/*]|(?<=\])(?:,? and|[,;])(?= \w+ (?:of|has|with) ))[ \t]*(?:(?:the )?([\w$]+):? (?:of |has |with )?)?shape(?: is|:| =)? *\[([\d, ]*)\]/gi;
const STATEMENT =
  /^[ \t]*(?:(?:(?:const|let|var)\s+)?([\w$]+|\[[\w$\s,]*\])\s*=\s*)?[\w$]+\s*\.\s*[\w$]+\s*\([^;]{0,2000}?\)(?=\s*(?:;|\n\s*(?:\n|$(?![\s\S])|const|let|var)))/gm;
/** Matches a variable that is assigned, alone or in a pattern. */
const ASSIGNED = /(?<![\w$])[\w$]+(?![\w$])(?=\s*=(?![=>])|[\w$\s,]{0,99}[\]}]\s*=(?!=))/g;

const rangeOf = ({ 0: { length }, index }: RegExpExecArray): [number, number] => [index, index + length];
const variablesOf = ([, target = '']: RegExpExecArray): string[] => target.replace(/[[\]\s]/g, '').split(',');

/** A comment describes the statement on its line, or the next variable that has its name and perhaps a number. */
export function shapeCommentsIn(text: string, bare: string): ShapeComment[] {
  const comments = [...text.matchAll(SHAPE_COMMENT)];
  const statements = comments.length > 0 ? [...bare.matchAll(STATEMENT)] : [];
  return comments.flatMap((comment) => {
    const { 1: written = 'output', 2: sizes = '', index } = comment;
    const name = written.toLowerCase();
    const isResult = name === 'output' || name === 'result';
    const isName = (variable: string): boolean =>
      [variable, variable.replace(/\d+$/, '')].some((each) => each.toLowerCase() === name);
    const isNamed = (statement: RegExpExecArray): boolean => variablesOf(statement).some(isName);
    const end = comments.find((next) => next.index > index && next[1] === comment[1])?.index ?? text.length;
    const following = statements.filter((each) => each.index > index && each.index < end);
    const previous = statements.findLast((each) => each.index < index);
    const gap = previous && rangeOf(previous)[1] <= index ? bare.slice(rangeOf(previous)[1], index) : 'none';

    const described = (): RegExpExecArray | undefined => {
      const isAfterCode = /\S/.test(bare.slice(bare.lastIndexOf('\n', index) + 1, index));
      if (isAfterCode)
        return previous && /^[; \t]*$/.test(gap) && (isResult || isNamed(previous)) ? previous : undefined;
      const paragraphEnd = index + `${text.slice(index)}\n\n`.search(/\n[ \t\r]*\n/);
      const inParagraph = following.filter((each) => each.index < paragraphEnd);
      const above = inParagraph.length === 0 && /^[; \t\r]*\n[ \t]*$/.test(gap) ? previous : undefined;
      if (above && isNamed(above)) return above;
      const [first, ...later] = (bare.slice(index, end).match(ASSIGNED) ?? []).filter(isName);
      // The comment may mean either value of a variable that is set twice.
      if (first) return later.includes(first) ? undefined : following.find((each) => variablesOf(each).includes(first));
      // An unnamed result is that of the statement right above if the comment ends its paragraph, or else of the only
      // statement in the comment's paragraph.
      return isResult && inParagraph.length <= 1 ? (above ?? inParagraph[0]) : undefined;
    };
    const statement = described();
    if (!statement) return [];
    const places = variablesOf(statement).flatMap((variable, at) => (isName(variable) ? at : []));
    const output = statement[1]?.startsWith('[') && places.length === 1 ? places[0] : undefined;
    const shape = sizes.match(/\d+/g)?.map(Number) ?? [];
    return { shape, output, comment: rangeOf(comment), statement: rangeOf(statement) };
  });
}
