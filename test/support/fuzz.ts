/** Settings for `fc.assert`: seeded and quick, unless FUZZ_RUNS asks for more. */
export const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 50) };
