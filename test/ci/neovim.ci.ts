import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, project } from '../support/cli.js';

const NVIM = resolve('.cache/neovim/bin/nvim');
const MANUAL = readFileSync('docs/editors.md', 'utf8');
const [, INIT] = /```lua\n(.*?)```/s.exec(MANUAL);

const eventually = (look) => expect.poll(look, { timeout: 120_000, interval: 100 });

/** Starts Neovim on a file of the example project, set up with the manual's lines and nothing else. */
async function neovim(file, init = INIT) {
  expect(existsSync(NVIM), 'Neovim: run .ci/install-neovim').toBe(true);
  const home = project({ 'init.lua': init });
  mkdirSync(home.path('bin'));
  symlinkSync(BIN, home.path('bin/optable'));
  const files = project({ '.git/HEAD': '' });
  cpSync('test/ci/little-nets', files.root, { recursive: true });

  const env = { HOME: home.root, PATH: home.path('bin') + delimiter + process.env.PATH };
  const socket = home.path('socket');
  const args = ['--headless', '-n', '-u', home.path('init.lua'), '--listen', socket, file];
  const editor = spawn(NVIM, args, { cwd: files.root, env, stdio: 'ignore' });
  const ended = once(editor, 'close');
  onTestFinished(async () => {
    editor.kill();
    await ended;
  });

  const remote = (...args) =>
    execFileSync(NVIM, ['--clean', '--headless', '--server', socket, ...args], {
      env,
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 120_000,
    });
  const lua = (code) => JSON.parse(remote('--remote-expr', `json_encode(luaeval('${code.replaceAll("'", "''")}'))`));
  const type = (keys) => remote('--remote-send', keys);
  await eventually(() => lua('#vim.lsp.get_clients({ bufnr = 0 })')).toBe(1);

  return {
    files,
    lua,
    type,
    /** Puts the cursor on the last character of the first match. */
    goTo: (text) => type(`gg/\\V${text}/e<CR>`),
    /** The file's name, and the text from the cursor on. */
    cursor: () => lua(`vim.fn.expand('%:t') .. ': ' .. vim.fn.getline('.'):sub(vim.fn.col('.'))`),
    /** Each as its rule and the text that it marks. */
    findings: () =>
      lua(`vim.tbl_map(function(d)
        return d.code .. ' ' .. vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
      end, vim.diagnostic.get(0))`),
    popup: () =>
      lua(`vim.iter(vim.api.nvim_list_wins()):skip(1):map(function(window)
        return vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
      end):flatten():join(' ')`),
    /** Chooses the first of the actions that `gra` lists. */
    quickFix() {
      lua('(function() vim.ui.select = function(items, _, choose) choose(items[1]) end return true end)()');
      type('gra');
    },
  };
}

test.each([
  { file: 'index.bs', variable: 'from |shape', declaration: /^index\.bs: \|?shape\| be a/ },
  { file: 'spec/total.yaml', variable: 'type, shape', declaration: /^total\.yaml: shape = without/ },
])('$file is checked as it is edited', async ({ file, variable, declaration }) => {
  const editor = await neovim(file);
  const saved = editor.files.read(file);

  await eventually(editor.findings).toEqual(['output-rank 1 to N']);
  editor.type('gg]d<C-W>d');
  await eventually(editor.popup).toContain('total(f32[1], axis=0) gives f32[]');
  editor.quickFix();
  await eventually(editor.findings).toEqual([]);
  expect(editor.cursor()).toMatch(/rank.* 1$/);

  editor.goTo(variable);
  editor.type('xh');
  await eventually(editor.findings).toEqual([expect.stringMatching(/^unknown-name \|?shap\|?$/)]);
  editor.quickFix();
  await eventually(editor.findings).toEqual([]);

  editor.goTo(variable);
  editor.type('K');
  await eventually(editor.popup).toMatch(/shape.*list/);
  editor.type('<C-]>');
  await eventually(editor.cursor).toMatch(declaration);

  expect(editor.files.read(file)).toBe(saved);
});

test.each([
  { file: 'index.bs', use: '[=making', definition: /^index\.bs: .*make a value/ },
  { file: 'spec/total.yaml', use: '= without', definition: /^optable\.yaml: without:/ },
])('a call in $file leads to what it calls', async ({ file, use, definition }) => {
  const editor = await neovim(file);
  await eventually(editor.findings).toHaveLength(1);
  editor.goTo(use);
  editor.type('<C-]>');
  await eventually(editor.cursor).toMatch(definition);
});

test("the manual's settings reach the server", async () => {
  const [, settings] = /`(settings = .*?)`/.exec(MANUAL);
  const editor = await neovim('spec/total.yaml', INIT.replace('cmd =', `${settings}, cmd =`));
  editor.type(':%s/^    ranks: 1 to N/    ranks: N/<CR>');
  editor.goTo('steps:');
  editor.type('orequire input.rank >= 0 else "never"<Esc>^d0i  <Esc>');
  await eventually(editor.findings).toContainEqual(expect.stringMatching(/^idle-requirement /));
});
