// Runs the parser that Peggy generates from the English grammar beside the matcher, on all that the matcher is given.
import { readFileSync } from 'node:fs';
import peggy from 'peggy';
import { beforeAll, vi } from 'vitest';
import { Matcher, Mismatch } from '../../src/english/matcher.js';
import { OPTIONS } from '../../src/english/parse.js';

const read = (name) => readFileSync(new URL(`../../src/english/grammar/${name}`, import.meta.url), 'utf8');
const main = read('english.peggy');
const listIn = (header) => new RegExp(`^// ${header}: (.+)`, 'm').exec(main)[1].split(/,\s*/);
const SOURCES = ['english.peggy', ...listIn('parts')].map((source) => ({ source, text: read(source) }));

export const START_RULES = listIn('start');
export const grammarAst = () => peggy.generate(SOURCES, { output: 'ast', allowedStartRules: START_RULES });

function spelt(value) {
  return JSON.stringify(value, (key, part) => {
    if (key === 'file') return undefined;
    return typeof part === 'bigint' || typeof part === 'function' ? typeof part + (part.call ? '' : part) : part;
  });
}

const refusal = (offset, words) => spelt({ offset, words: [...new Set(words)].filter(Boolean).sort() });

function byPeggy(parser, startRule, input) {
  try {
    return spelt(parser.parse(input, { ...OPTIONS, startRule }));
  } catch (error) {
    if (!(error instanceof parser.SyntaxError)) throw error;
    const words = error.expected.map(({ text }) => text);
    return refusal(error.location.start.offset, words);
  }
}

/** For the tests of the calling file, counts the distinct inputs and lists those on which the two parsers differ. */
export function compareWithPeggy() {
  const outcome = { read: 0, refused: 0, differences: [] };
  const { parse } = Matcher.prototype;
  const seen = new Set();
  beforeAll(() => {
    const parser = peggy.generate(SOURCES, { allowedStartRules: START_RULES });
    const spy = vi.spyOn(Matcher.prototype, 'parse').mockImplementation(function (rule, input) {
      const result = parse.call(this, rule, input);
      const key = `${rule} ${Boolean(OPTIONS.refusal())} ${input}`;
      if (seen.has(key)) return result;
      seen.add(key);
      const isRefused = result instanceof Mismatch;
      outcome[isRefused ? 'refused' : 'read']++;
      const matcher = isRefused ? refusal(result.offset, result.expected) : spelt(result);
      const peggy = byPeggy(parser, rule, input);
      if (matcher !== peggy) outcome.differences.push({ rule, input, matcher, peggy });
      return result;
    });
    return () => spy.mockRestore();
  }, 120_000);
  return outcome;
}
