import type { Part } from '../english/word-parts.js';
import { writeMarkdown } from '../read/markdown/write.js';
import type { Markup } from './markup.js';

const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

/** Safe inside a line, also in a table's cell. An underscore within a word starts nothing, and is left readable. */
function escapeText(text: string): string {
  return oneLine(text).replace(/[\\`*[\]<>|{}&#~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

/** Longer than any run of backticks in `text`. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

function code(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return text && fence + padding + oneLine(text) + padding + fence;
}

export function codeBlock(text: string): string {
  return `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`;
}

function partMarkdown({ kind, text }: Part): string {
  // No escape of `|` inside a code span works both in a table and outside one.
  if (kind === 'text' || kind === 'term' || kind === 'typeSet' || text.includes('|')) return escapeText(text);
  return kind === 'local' ? `*${escapeText(text)}*` : code(text);
}

export const markdownHelpers = {
  text: (value: unknown): string => escapeText(String(value ?? '')),
  code: (value: unknown): string => code(String(value ?? '')),
};

export const markdownMarkup: Markup = {
  words: (parts) => parts.map(partMarkdown).join(''),
  prose: writeMarkdown,
  steps: codeBlock,
  // What GitHub and most site generators make of a heading.
  anchorOf: ({ name }) =>
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
};
