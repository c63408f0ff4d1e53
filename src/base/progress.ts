// Keeps one progress count for a whole job. Only the entry point that shows the count needs to know about it.

const QUIET_MS = 1000;
const REDRAW_MS = 100;

let onItem: ((activity: string, left: number) => void) | undefined;

/** Yields the items of a slow loop, and counts each toward the progress of the current job, if that is shown. */
export function* tracked<Item>(activity: string, items: readonly Item[] | ReadonlySet<Item>): Generator<Item> {
  let index = 0;
  for (const item of items) {
    onItem?.(activity, ('size' in items ? items.size : items.length) - index++);
    yield item;
  }
}

/**
 * Runs `job`, and after its first second gives `show` lines such as `Checking: 130 of 190`. The total grows as the job
 * finds more work. Synchronous work would block a timer, so the job's own loops cause the calls.
 */
export async function withProgress<Result>(show: (line: string) => void, job: () => Promise<Result>): Promise<Result> {
  let nextShow = Date.now() + QUIET_MS;
  let done = 0;
  let total = 0;
  onItem = (activity, left) => {
    total = Math.max(total, done + left);
    if (Date.now() >= nextShow) {
      show(`${activity}: ${done} of ${total}`);
      nextShow = Date.now() + REDRAW_MS;
    }
    done++;
  };
  try {
    return await job();
  } finally {
    onItem = undefined;
  }
}
