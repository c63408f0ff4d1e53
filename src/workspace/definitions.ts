import { Memo, MemoKey } from '../base/memo.js';
import type { SourceFile } from '../base/source.js';
import type { Specification } from '../model/specification.js';
import { combineFiles } from '../read/yaml/combine-files.js';
import { readConfig } from '../read/yaml/read-config.js';
import { readTableFile, scanOperatorNames } from '../read/yaml/read-table-file.js';
import type { ReadOptions } from './workspace.js';

const FOLDERS = new MemoKey<Specification>();
const CONFIGS = new MemoKey<ReturnType<typeof readConfig>>();
const TABLES = new MemoKey<ReturnType<typeof readTableFile>>();

/** Selects the files that may define one of `ops`. `skipped` holds the operator names that the other files define. */
function select(files: readonly SourceFile[], ops?: readonly string[]): { needed: SourceFile[]; skipped: string[] } {
  const needed: SourceFile[] = [];
  const skipped: string[][] = [];
  for (const file of files) {
    const names = ops && scanOperatorNames(file);
    if (names && !names.some((name) => ops.includes(name))) skipped.push(names);
    else needed.push(file);
  }
  return { needed, skipped: skipped.flat() };
}

/** Reads optable.yaml and one file for each table. It never throws on bad input: every error is a finding. */
export function readDefinitions(
  file: SourceFile,
  files: readonly SourceFile[],
  { ops, onProgress }: ReadOptions = {},
  memo: Memo = new Memo(),
): Specification {
  return memo.get(FOLDERS, file.path, [ops?.join(), file, ...files], () => {
    const configFile = memo.get(CONFIGS, file.path, [file], () => readConfig(file));
    const { config } = configFile;
    if (!config) return combineFiles(configFile, []);
    const { needed, skipped } = select(files, ops);
    const tableFiles = needed.map((each, index) => {
      onProgress?.(index, needed.length, 'files read');
      return memo.get(TABLES, each.path, [each, config], () => readTableFile(each, config));
    });
    return combineFiles(configFile, tableFiles, ops && skipped);
  });
}
