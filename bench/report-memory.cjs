// Preloaded into a measured server: answers each message from its parent with its memory, in MiB.
process.on('message', () => {
  const resident = process.memoryUsage.rss() / 2 ** 20;
  globalThis.gc();
  process.send({ resident, heap: process.memoryUsage().heapUsed / 2 ** 20 });
});
