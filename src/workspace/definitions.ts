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
    // With `ops`, a file is skipped if a quick scan shows that it defines only other operators.
    const skipped: string[][] = [];
    const needed: SourceFile[] = [];
    for (const each of files) {
      const names = ops && scanOperatorNames(each);
      if (names && !names.some((name) => ops.includes(name))) skipped.push(names);
      else needed.push(each);
    }
    const tableFiles = needed.map((each, index) => {
      onProgress?.(index, needed.length, 'files read');
      return memo.get(TABLES, each.path, [each, config], () => readTableFile(each, config));
    });
    return combineFiles(configFile, tableFiles, ops && skipped.flat());
  });
}
