import type { Num } from '../../base/number.js';
import { castNumber, formatOf, type NumberFormat, type StatedFormats } from '../../model/number-formats.js';
import type { Interval } from './interval.js';

/** Numbers the strings of a proof, data types first, so that terms can stand for them. */
export class Strings {
  private readonly codes = new Map<string, number>();
  private readonly texts: string[] = [];

  constructor(
    dataTypes: readonly string[],
    private readonly formats: StatedFormats | undefined,
  ) {
    for (const dataType of dataTypes) this.codeOf(dataType);
  }

  codeOf(text: string): number {
    let code = this.codes.get(text);
    if (code === undefined) {
      code = this.texts.push(text) - 1;
      this.codes.set(text, code);
    }
    return code;
  }

  /** All that a term may stand for, or none if it may be a string that the steps don't mention. */
  codesIn({ lo, hi }: Interval): number[] {
    return lo >= 0 && hi < this.texts.length ? Array.from({ length: hi - lo + 1 }, (_, at) => lo + at) : [];
  }

  areIntegerTypes(type: Interval): boolean {
    const codes = this.codesIn(type);
    return codes.length > 0 && codes.every((code) => this.formatOf(code)?.kind === 'integer');
  }

  /** Gives 0 where the format is not known, as every operation is total. */
  cast(value: Num, code: number): Num {
    const format = this.formatOf(code);
    return format ? castNumber(value, format) : 0;
  }

  /** Of the data type with this code. */
  formatOf(code: number): NumberFormat | undefined {
    return formatOf(this.textOf(code), this.formats);
  }

  /** A code that was never given out stands for a string that the steps don't mention. */
  textOf(code: number): string {
    return this.texts[code] ?? `text${code}`;
  }
}
