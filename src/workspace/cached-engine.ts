import { printExactJson } from '../base/exact-json.js';
import { type Memo, MemoKey } from '../base/memo.js';
import type { Span } from '../base/source.js';
import { compareSteps } from '../engine/compare/steps.js';
import { breachesOf, type Claim } from '../engine/prove/breaches.js';
import { type Proof, prove } from '../engine/prove/prove.js';
import { exactCell } from '../engine/prove/tighter-cells.js';
import type { Runnable } from '../engine/symbolic/run-operator.js';
import type { Bounds } from '../model/report.js';
import type { Specification, Universe } from '../model/specification.js';
import type { RankCell, Row, TypeCell } from '../model/table.js';

type Column = 'types' | 'ranks';

const PROOFS = new MemoKey<Proof>();
const CELLS = new MemoKey<TypeCell | RankCell | undefined>();
const BREACHES = new MemoKey<string[]>();
const COMPARISONS = new MemoKey<ReturnType<typeof compareSteps>>();

/** Runs the engine for one check. Each result is cached until the operator or the settings that it depends on change. */
export class CachedEngine {
  constructor(
    private readonly memo: Memo,
    private readonly bounds: Bounds,
    private readonly hints: boolean,
  ) {}

  /** Operators that have the same table and the same steps share one proof. */
  proof(source: Specification, operator: Runnable): Proof {
    const { name, algorithm, table } = operator;
    const first = table?.ops.find((op) => source.operators.get(op)?.algorithm === algorithm) ?? name;
    const inputs = [...this.inputsOf(source, operator), this.hints];
    return this.memo.get(PROOFS, `${source.file.path} ${first}`, inputs, () =>
      prove(source, operator, this.bounds, this.hints),
    );
  }

  exactCell(source: Specification, operator: Runnable, row: Row, column: Column): TypeCell | RankCell | undefined {
    const key = `${source.file.path} ${operator.name} ${row.name} ${column}`;
    const inputs = [...this.inputsOf(source, operator), row];
    return this.memo.get(CELLS, key, inputs, () =>
      exactCell({ universe: source, operator, bounds: this.bounds }, row, column),
    );
  }

  /** `span` is the place of the finding that refutes the claim. */
  breaches(source: Specification, operator: Runnable, claim: Claim, span: Span): string[] {
    const key = `${source.file.path} ${operator.name} ${span.start} ${typeof claim === 'object' && 'row' in claim ? claim.row.name : span.end}`;
    const inputs = [...this.inputsOf(source, operator), span];
    return this.memo.get(BREACHES, key, inputs, () => breachesOf(source, operator, this.bounds, claim));
  }

  readonly comparison: typeof compareSteps = (...args) => {
    const [ours, theirs] = args;
    const key = `${theirs.operator.span.file.path} ${ours.operator.name}`;
    const inputs = [ours, theirs].flatMap(({ universe, operator }) => this.inputsOf(universe, operator));
    return this.memo.get(COMPARISONS, key, inputs, () => compareSteps(...args));
  };

  private inputsOf(source: Universe, { algorithm, parameters, options, table }: Runnable): unknown[] {
    const { limits, numberFormats, dataTypes, ignoredArguments } = source;
    const parts: Record<keyof Universe, unknown> = { limits, numberFormats, dataTypes, ignoredArguments };
    return [algorithm, parameters, options, table, printExactJson(parts), this.bounds.rank];
  }
}
