import type { OnProgress } from '../base/progress.js';

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `job`, with a line of progress on a terminal once it has taken a second. Checking blocks timers, so it reports. */
export async function withProgress<Result>(
  job: (onProgress: OnProgress) => Promise<Result>,
  stream: NodeJS.WriteStream = process.stderr,
): Promise<Result> {
  let nextDraw = performance.now() + QUIET_MS;
  let drawn = false;
  try {
    return await job((done, total, what) => {
      if (!stream.isTTY || process.env.TERM === 'dumb' || performance.now() < nextDraw) return;
      stream.write(`${CLEAR_LINE}${done} of ${total} ${what}`);
      nextDraw = performance.now() + REDRAW_MS;
      drawn = true;
    });
  } finally {
    if (drawn) stream.write(CLEAR_LINE);
  }
}
