/** A long job calls this to report its progress. `what` is shown after the counts, as in `3 of 9 files read`. */
export type OnProgress = (done: number, total: number, what: string) => void;
