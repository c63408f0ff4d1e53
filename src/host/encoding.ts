import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** How a file was saved, so that it can be written back the same way. */
export interface Encoding {
  readonly charset: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly byteOrderMark: boolean;
}

export const PLAIN_UTF8: Encoding = { charset: 'utf-8', byteOrderMark: false };

/** YAML allows UTF-16 without a byte order mark. Such a file is recognised by a zero in one of its first two bytes. */
function unmarkedCharset([first, second]: Uint8Array): Encoding['charset'] {
  if (first && second === 0) return 'utf-16le';
  return first === 0 && second ? 'utf-16be' : 'utf-8';
}

export function encodingOf(bytes: Uint8Array): Encoding {
  const marked = getBOMEncoding(bytes);
  return { charset: marked ?? unmarkedCharset(bytes), byteOrderMark: marked !== null };
}

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, unmarkedCharset(bytes));
}

export function encode(text: string, { charset, byteOrderMark }: Encoding): Buffer {
  const bytes = Buffer.from(byteOrderMark ? `\uFEFF${text}` : text, charset === 'utf-8' ? 'utf8' : 'utf16le');
  return charset === 'utf-16be' ? bytes.swap16() : bytes;
}
