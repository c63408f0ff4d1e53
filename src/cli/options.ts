import { Command, InvalidArgumentError, Option } from 'commander';

/** The flags of the commands that write files from a source. */
export interface OutputFlags {
  readonly templates?: string;
  readonly baseline?: string;
  readonly check?: boolean;
  readonly force?: boolean;
}

export const WPT_FLAGS = ['out', 'templates', 'check', 'force'] as const;

export class CliCommand extends Command {
  subcommand(name: string, description: string): CliCommand {
    const command = new CliCommand(name).description(description).copyInheritedSettings(this);
    this.addCommand(command);
    return command;
  }

  /** Sets the action. Its module is loaded only when the command runs, to keep start-up fast. */
  loads(load: () => Promise<{ run(...args: never[]): Promise<void> }>): this {
    return this.action(async (...args) => (await load()).run(...(args as never[])));
  }

  /** Adds an option whose value is a key of `formats`. The default is `text`. */
  formatOption(flags: string, help: string, formats: { readonly text: unknown }): this {
    return this.addOption(new Option(flags, help).choices(Object.keys(formats)).default('text'));
  }

  /** Adds example command lines at the end of the help. */
  examples(...lines: string[]): this {
    return this.addHelpText('after', [`\nExample${lines.length > 1 ? 's' : ''}:`, ...lines].join('\n  '));
  }
}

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
