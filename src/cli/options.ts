import { Argument, Option } from 'commander';
import { DEFAULT_SOURCE } from '../host/load-source.js';

const SOURCE_HELP = 'a definitions folder or a Bikeshed document';

export const sourceArgument = (): Argument => new Argument('[source]', SOURCE_HELP).default(DEFAULT_SOURCE);

export const specOption = (): Option => new Option('--spec <source>', SOURCE_HELP).default(DEFAULT_SOURCE);

export const baselineOption = (): Option => new Option('--baseline <file>', "known findings, which don't count");

/** Gathers the values of an option that may be repeated. */
export function collect<Value extends string>(value: Value, earlier: readonly Value[] = []): Value[] {
  return [...new Set([...earlier, value])];
}

/** Formats the examples at the end of a command's help. */
export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((command) => `  ${command}`).join('\n')}`;
}
