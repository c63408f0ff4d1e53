import { styleText } from 'node:util';
import { withProgress } from '../base/progress.js';

export const EXIT = { ok: 0, findings: 1, trouble: 2 } as const;

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan';
export type Paint = (style: Style, text: string) => string;

export const noPaint: Paint = (_style, text) => text;

export function paintFor(stream: NodeJS.WriteStream): Paint {
  const colours = stream.isTTY && !process.env.NO_COLOR && stream.hasColors();
  return colours ? (style, text) => styleText(style, text, { validateStream: false }) : noPaint;
}

/**
 * Replaces control characters, so that text from a file can't send commands to the terminal or start a new line. Each
 * replacement is one column wide, which keeps code frames aligned.
 */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t]|[\u2028\u2029]/gu, '\uFFFD');
}

const CLEAR_LINE = '\r\x1b[K';
let isCountShown = false;

/** Erases the progress count, which must be done before anything else reaches the terminal. */
export function clearCount(): void {
  if (isCountShown) process.stderr.write(CLEAR_LINE);
  isCountShown = false;
}

/** Runs a command, or one round of `--watch`, with a progress count if standard error is a terminal. */
export function withCount<Result>(job: () => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return job();
  const show = (line: string): void => {
    process.stderr.write(`${CLEAR_LINE}${line}`);
    isCountShown = true;
  };
  return withProgress(show, job).finally(clearCount);
}

/** Prints a line of the command's result. */
export function print(line: string): void {
  clearCount();
  process.stdout.write(`${line}\n`);
}

/** Prints a line on standard error, so that remarks about the run stay out of the result. */
export function printNote(line: string): void {
  clearCount();
  process.stderr.write(`${line}\n`);
}

/** Prints a file's text. On a terminal, control characters other than line breaks are replaced. */
export function printFile(text: string): void {
  clearCount();
  process.stdout.write(process.stdout.isTTY ? text.split(/\r?\n/).map(printable).join('\n') : text);
}

/** Prints why the command fails, and sets the exit code for findings. */
export function failWith(note: string): undefined {
  process.exitCode = EXIT.findings;
  printNote(note);
}

/** Quotes a word for a shell, if it needs that. */
export function shellWord(word: string): string {
  return /^[\w./=:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Formats a command with shell quoting, for a message that says what to run next. */
export function commandLine(words: readonly string[]): string {
  return ['optable', ...words.map(shellWord)].join(' ');
}

export function commandWithout(flag: string): string {
  return commandLine(process.argv.slice(2).filter((word) => word !== flag));
}
