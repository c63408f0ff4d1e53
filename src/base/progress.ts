/** Is told how far a long job has come. `what` follows the counts, as in `3 of 9 files read`. */
export type OnProgress = (done: number, total: number, what: string) => void;
