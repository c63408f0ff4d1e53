import { remember } from '../../base/collections.js';
import type { Num } from '../../base/number.js';
import { castNumber, formatOf, type NumberFormat, type StatedFormats } from '../../model/number-formats.js';
import type { Interval } from './interval.js';

/** Assigns an integer code to each string, data types first, so that numeric terms can represent strings. */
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
    return remember(this.codes, text, () => this.texts.push(text) - 1);
  }

  /** Lists the codes in an interval. The list is empty if it may also be a string that the steps never mention. */
  codesIn({ lo, hi }: Interval): number[] {
    return lo >= 0 && hi < this.texts.length ? Array.from({ length: hi - lo + 1 }, (_, at) => lo + at) : [];
  }

  areIntegerTypes(type: Interval): boolean {
    const codes = this.codesIn(type);
    return codes.length > 0 && codes.every((code) => this.formatOf(code)?.kind === 'integer');
  }

  /** Casts to the data type with this code. An unknown format gives 0, because every solver operation must be total. */
  cast(value: Num, code: number): Num {
    const format = this.formatOf(code);
    return format ? castNumber(value, format) : 0;
  }

  formatOf(code: number): NumberFormat | undefined {
    return formatOf(this.textOf(code), this.formats);
  }

  /** A code that was never given out stands for a string that the steps don't mention. */
  textOf(code: number): string {
    return this.texts[code] ?? `text${code}`;
  }
}
