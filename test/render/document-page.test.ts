import { expect, test } from 'vitest';
import { spanAt } from '../../src/base/source.js';
import { fromPortable, toPortable } from '../../src/model/portable.js';
import { answer } from '../../src/playground/answer.js';
import { stepsText } from '../../src/render/page/steps-text.js';
import { readDocument } from '../../src/workspace/document.js';
import { DOCUMENT } from '../support/document.js';
import { rendered } from '../support/tensor-ir.js';

const method = (name) => `
<div algorithm>
    The <dfn method for=Net>${name}(|left|, |right|, |options|)</dfn> method steps are:
    1. Return the result of [=Net/picking a side=] given |left| and |right|.
</div>
`;

const SHARED = `
<div algorithm>
    To <dfn for=Net lt="picking a side">pick a side</dfn> given {{Value}} |a| and {{Value}} |b|, run these steps:
    1. If |a|'s [=Value/rank=] is less than |b|'s [=Value/rank=], then:
        1. [=exception/Throw=] a {{TypeError}}.
    1. Return |a|.
</div>
`;

const spec = readDocument({ path: 'index.bs', text: DOCUMENT + method('mix') + method('blend') + SHARED }, {});

test("a document's steps are shown numbered and without markup, and a shared algorithm once", () => {
  const page = rendered(spec, ['markdown']).get('index.md');
  expect(page).toContain(
    '#### Steps of blend\n\n```text\n1. Return the result of picking a side given left and right.\n```',
  );
  expect(page.slice(page.indexOf('## Shared functions'))).toBe(
    "## Shared functions\n\n### pick a side(a, b)\n\n```text\n1. If a's rank is less than b's rank, then:\n" +
      '    1. Throw a TypeError.\n2. Return a.\n```\n',
  );
});

test("a document's steps run in the page", () => {
  const inBrowser = fromPortable(toPortable(spec));
  expect(answer(inBrowser, 'mix(f32[2], f32[])').text).toBe('Gives f32[2]');
  expect(answer(inBrowser, 'blend(f32[], f32[2])').kind).toBe('rejected');
});

test('an exponent does not run into its base', () => {
  const text = '1. Let |n| be 2<sup>31</sup> + 2<sup>|k|</sup> + 2<sup>|k| - 1</sup>.';
  const shown = stepsText(spanAt({ path: 'index.bs', text }, 0, text.length), 'prose');
  expect(shown).toBe('1. Let n be 2^31 + 2^k + 2^(k - 1).');
});
