import { Memo, MemoKey } from '../base/memo.js';
import { tracked } from '../base/progress.js';
import type { SourceFile } from '../base/source.js';
import { blocksOf, type Specification } from '../model/specification.js';
import { combineFiles } from '../read/yaml/combine-files.js';
import { readConfig } from '../read/yaml/read-config.js';
import { readTableFile, scanOperatorNames, type TableFile } from '../read/yaml/read-table-file.js';
import { linkCalls } from './link-calls.js';
import type { ReadOptions } from './workspace.js';

const FOLDERS = new MemoKey<Specification>();
const CONFIGS = new MemoKey<ReturnType<typeof readConfig>>();
const TABLES = new MemoKey<TableFile>();

/** Reads optable.yaml and one file for each table. It never throws on bad input: every error is a finding. */
export function readDefinitions(
  file: SourceFile,
  files: readonly SourceFile[],
  { ops }: ReadOptions = {},
  memo: Memo = new Memo(),
): Specification {
  return memo.get(FOLDERS, file.path, [ops?.join(), file, ...files], () => {
    const configFile = memo.get(CONFIGS, file.path, [file], () => readConfig(file));
    const { config } = configFile;
    if (!config) return combineFiles(configFile, []);
    // With `ops`, a file is skipped if a quick scan shows that it defines none of them, nor an operator that they call.
    const scanned = new Map(files.map((each) => [each, ops && scanOperatorNames(each)]));
    const defining = (wanted: readonly string[]): SourceFile[] =>
      files.filter((each) => scanned.get(each)?.some((name) => wanted.includes(name)) ?? true);
    const needed = new Set(defining(ops ?? []));
    const read = new Map<SourceFile, TableFile>();
    for (const each of tracked('Reading', needed)) {
      const tableFile = memo.get(TABLES, each.path, [each, config], () => readTableFile(each, config));
      read.set(each, tableFile);
      const calls = ops ? tableFile.operators.flatMap(blocksOf).flatMap((block) => block.calls) : [];
      if (calls.length > 0) for (const other of defining(calls.map(({ text }) => text))) needed.add(other);
    }
    const skipped = files.flatMap((each) => (needed.has(each) ? [] : (scanned.get(each) ?? [])));
    const tableFiles = files.flatMap((each) => read.get(each) ?? []);
    return linkCalls(combineFiles(configFile, tableFiles, ops && skipped), memo);
  });
}
