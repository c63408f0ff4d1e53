// npm runs this before it packs or links a checkout, at times without having installed the tools that build it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const npm = (...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--global=false', `--prefix=${process.cwd()}`], {
    // Standard output may be the JSON that `npm pack` is asked for.
    stdio: ['ignore', process.stderr, process.stderr],
  });

// npm would report success, and leave only a link to its temporary clone.
const { npm_config_global: global, npm_config_install_links: copies } = process.env;
if (global === 'true' && copies !== 'true' && process.cwd().includes('git-clone')) {
  console.error('To install optable globally from a git URL, add --install-links.');
  process.exit(1);
}

if (!existsSync('node_modules/esbuild')) npm('ci', '--include=dev', '--ignore-scripts');
npm('run', 'build');
