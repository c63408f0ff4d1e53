import type { Code } from 'mdast';
import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.js';
import { asSaved, positionOf } from '../base/source.js';
import { counted } from '../base/wording.js';
import { type Finding, FindingError } from '../findings/finding.js';
import { FileError } from '../host/file-error.js';

const SOURCE = 'optable';

/**
 * A vfile message is positioned in the Markdown page, so the finding's position in the definitions starts the message's
 * text.
 */
function reasonFor({ span, rule, message, callText }: Finding): string {
  const { line, column } = positionOf(span);
  return `${asSaved(span).file.path}:${line}:${column} ${rule}: ${message}${callText ? ` Call: ${callText}` : ''}`;
}

export function warn(file: VFile, finding: Finding, request: Code): void {
  file.message(reasonFor(finding), { place: request.position, ruleId: finding.rule, source: SOURCE });
}

/** Throws the first error. Site generators show only the thrown error, so its message says how many more there are. */
export function failOn(file: VFile, errors: readonly Finding[], request: Code): void {
  const [first, ...others] = errors;
  if (!first) return;
  const origin = { place: request.position, source: SOURCE };
  for (const error of others) file.message(reasonFor(error), { ...origin, ruleId: error.rule }).fatal = true;
  const more = others.length > 0 ? `\nTo see ${counted(others.length, 'more error')}, run \`optable check\`.` : '';
  file.fail(reasonFor(first) + more, { ...origin, ruleId: first.rule });
}

/** Runs `action`, and turns an error in the input into a fatal message at the code block `request`. */
export async function failingAt<Result>(file: VFile, request: Code, action: () => Result): Promise<Awaited<Result>> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof FindingError) failOn(file, [error.finding], request);
    if (!(error instanceof FileError || error instanceof UsageError)) throw error;
    const ruleId = error instanceof FileError ? 'file' : 'unknown-name';
    return file.fail(error.message, { place: request.position, ruleId, source: SOURCE });
  }
}

export function failOnEmpty(file: VFile, request: Code): never {
  const reason = 'This block names no operator. Write one to a line inside it.';
  return file.fail(reason, { place: request.position, ruleId: 'unknown-name', source: SOURCE });
}
