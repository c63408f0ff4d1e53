import { Command, Option } from 'commander';
import { DEFAULT_SOURCE } from '../host/load-source.js';

export const SOURCE_HELP = 'a definitions folder or a Bikeshed document';

/** A command with methods that declare the arguments and options which several commands share. */
export class CliCommand extends Command {
  constructor(name: string, description: string) {
    super(name);
    this.description(description);
  }

  sourceArgument(): this {
    return this.argument('[source]', SOURCE_HELP, DEFAULT_SOURCE);
  }

  specOption(): this {
    return this.option('--spec <source>', SOURCE_HELP, DEFAULT_SOURCE);
  }

  baselineOption(): this {
    return this.option('--baseline <file>', "known findings, which don't count");
  }

  templatesOption(): this {
    return this.option('--templates <dir>', 'a folder of templates that replace the default ones');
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

/** Gathers the values of an option that may be repeated. */
export function collect<Value extends string>(value: Value, earlier: readonly Value[] = []): Value[] {
  return [...new Set([...earlier, value])];
}
