import { MAX_LINE_LENGTH } from '../language/limits.js';
import { charsetOf } from './files.js';

/**
 * Yields the complete lines of each chunk. A line over the length limit is truncated to save memory, but stays over the
 * limit, so that the caller still rejects it.
 */
export async function* readLines(input: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  let decoder: TextDecoder | undefined;
  let open = '';
  let afterReturn = false;
  for await (const chunk of input) {
    decoder ??= new TextDecoder(charsetOf(chunk));
    const text = decoder.decode(chunk, { stream: true });
    // A chunk may end between the two characters of a CRLF.
    const lines = (afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
    if (text !== '') afterReturn = text.endsWith('\r');
    lines[0] = open.length > MAX_LINE_LENGTH ? open : open + lines[0];
    open = lines.pop() ?? '';
    if (lines.length > 0) yield lines;
  }
  open += decoder?.decode() ?? '';
  if (open !== '') yield [open];
}
