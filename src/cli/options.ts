import { InvalidArgumentError, Option } from 'commander';

/** The flags of the commands that write files from a source. */
export interface OutputFlags {
  readonly templates?: string;
  readonly baseline?: string;
  readonly check?: boolean;
  readonly force?: boolean;
}

export const WPT_FLAGS = ['out', 'templates', 'check', 'force'] as const;

/** Makes an option whose value is one of `choices`. The first is the default. */
export function choice(flags: string, help: string, choices: readonly string[]): Option {
  return new Option(flags, help).choices(choices).default(choices[0]);
}

export const parseRank = (text: string): number => (/^\d+$/.test(text) ? Number(text) : Number.NaN);

/** Parses an option that names a file to check. If the last one won, the others would seem to have passed. */
export function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Give this option once, and run again for another file.');
  return value;
}

/** Makes a parser that gathers the values of a repeated option. With `choices`, each must be one of those. */
export function collect(choices?: readonly string[]): (value: string, earlier?: readonly string[]) => string[] {
  return (value, earlier = []) => {
    if (choices && !choices.includes(value))
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    return [...new Set([...earlier, value])];
  };
}
