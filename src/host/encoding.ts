/** How a file was saved, so that it can be written back the same way. */
export interface Encoding {
  readonly charset: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly byteOrderMark: boolean;
}

export const PLAIN_UTF8: Encoding = { charset: 'utf-8', byteOrderMark: false };

/** As YAML has it: a byte order mark decides, and without one a zero byte beside the first character does. */
export function encodingOf([first, second, third]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return { charset: 'utf-16le', byteOrderMark: true };
  if (first === 0xfe && second === 0xff) return { charset: 'utf-16be', byteOrderMark: true };
  if (first && second === 0) return { charset: 'utf-16le', byteOrderMark: false };
  if (first === 0 && second) return { charset: 'utf-16be', byteOrderMark: false };
  return { charset: 'utf-8', byteOrderMark: first === 0xef && second === 0xbb && third === 0xbf };
}

export function encode(text: string, { charset, byteOrderMark }: Encoding): Buffer {
  const bytes = Buffer.from(byteOrderMark ? `\uFEFF${text}` : text, charset === 'utf-8' ? 'utf8' : 'utf16le');
  return charset === 'utf-16be' ? bytes.swap16() : bytes;
}
