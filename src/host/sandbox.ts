// Runs untrusted JavaScript in QuickJS, which is compiled to WebAssembly and has no access to the system.
import { createContext, Script } from 'node:vm';
import singleFile from '@jitl/quickjs-singlefile-cjs-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule } from 'quickjs-emscripten-core';
import type { Evaluate, Sandbox } from '../engine/code/session.js';

/** QuickJS calls its interrupt handler once in 10,000 jumps and calls. */
const MAX_INTERRUPTS = 100;
/** These are pages of 64 KiB. QuickJS's own memory limit lets a loop of large arrays run for seconds. */
const MEMORY = { initial: 256, maximum: 512 };
const STACK_BYTES = 2 ** 17;
/**
 * Counting interrupts can't stop a loop that spends its time inside built-ins, or one whose promises swallow the
 * interrupt. A watchdog stops those, with the same result. An ordinary script takes about a hundredth of this time.
 */
const WATCHDOG_MS = 500;

// `node:vm` supplies only the watchdog, and never sees the untrusted code.
const watched = new Script('run()');
const watchdog = createContext();

/** The module is kept for the next script, unless a script was stopped and may have left it in any state. */
let idle: QuickJSWASMModule | undefined;

function load(): Promise<QuickJSWASMModule> {
  const wasmMemory = new WebAssembly.Memory(MEMORY);
  // The test runner unwraps the default export of a CommonJS module, and Node does not.
  return newQuickJSWASMModuleFromVariant(newVariant(singleFile.default ?? singleFile, { wasmMemory }));
}

export const inSandbox: Sandbox = async (work) => {
  for (let timeout = WATCHDOG_MS; ; timeout *= 2) {
    const module = idle ?? (await load());
    idle = undefined;
    const context = module.newContext();
    let interrupts = 0;
    let state = 'running' as 'running' | 'stopped' | 'starved';
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => ++interrupts > MAX_INTERRUPTS);

    const evaluate: Evaluate = (code, name) => {
      if (state !== 'running') return 'stopped';
      interrupts = 0;
      const before = process.cpuUsage();
      watchdog.run = (): unknown => {
        const result = context.evalCode(code, name, { type: 'global' });
        const error = result.error && context.dump(result.error);
        result.dispose();
        while (interrupts <= MAX_INTERRUPTS && context.runtime.hasPendingJob())
          context.runtime.executePendingJobs(1).dispose();
        return error;
      };
      try {
        const error = watched.runInContext(watchdog, { timeout });
        if (interrupts <= MAX_INTERRUPTS && (error === undefined || error?.name === 'SyntaxError')) return error;
        state = 'stopped';
      } catch (error) {
        // On a busy machine the time may have gone to other processes, so the work is then done again.
        const isTimeout = (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
        state = isTimeout && process.cpuUsage(before).user / 1000 < WATCHDOG_MS / 2 ? 'starved' : 'stopped';
      }
      return 'stopped';
    };
    const result = work((answer) => {
      context.runtime.setModuleLoader(() => {
        answer('["escape","import",""]');
        return '';
      });
      context
        .newFunction('host', (request) => context.newString(answer(context.getString(request))))
        .consume((host) => context.setProp(context.global, 'host', host));
      return evaluate;
    });
    if (state === 'running') {
      context.dispose();
      idle = module;
    }
    if (state !== 'starved') return result;
  }
};
