import type { Interval } from './interval.js';

/** Numbers the strings of a proof, data types first, so that terms can stand for them. */
export class Strings {
  private readonly codes = new Map<string, number>();
  private readonly texts: string[] = [];

  constructor(dataTypes: readonly string[]) {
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
  textsIn({ lo, hi }: Interval): readonly string[] {
    return lo >= 0 && hi < this.texts.length ? this.texts.slice(lo, hi + 1) : [];
  }

  /** A code that was never given out stands for a string that the steps don't mention. */
  textOf(code: number): string {
    return this.texts[code] ?? `text${code}`;
  }
}
