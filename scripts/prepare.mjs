// npm runs this before it packs or links a checkout, at times without having installed the tools that build it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const npm = (...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--global=false', `--prefix=${process.cwd()}`], {
    // Output goes to standard error, because `npm pack --json` prints its result on standard output.
    stdio: ['ignore', process.stderr, process.stderr],
  });

// A global install from git would report success, but leave only a link to npm's temporary clone, so it is refused.
const { npm_config_global: global, npm_config_install_links: copies } = process.env;
if (global === 'true' && copies !== 'true' && process.cwd().includes('git-clone')) {
  console.error('To install optable globally from a git URL, add --install-links.');
  process.exit(1);
}

if (!existsSync('node_modules/esbuild')) npm('ci', '--include=dev', '--ignore-scripts');
npm('run', 'build');
