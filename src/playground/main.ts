import { fromPortable, type Runnable } from '../model/portable.js';
import { correctAddress } from './address.js';
import { startSearch } from './search.js';
import { startTryBox } from './try-box.js';

let runnable: Runnable | undefined;

/** Most visits try no call, so the operators are read on the first that does. */
function specification(): Runnable {
  runnable ??= fromPortable(document.getElementById('playground-data')?.textContent ?? '');
  return runnable;
}

for (const form of document.querySelectorAll<HTMLFormElement>('form.search')) startSearch(form);
for (const form of document.querySelectorAll<HTMLFormElement>('form.try')) startTryBox(form, specification);

// Where the contents have no column of their own, they would push the operators off the screen.
const contents = document.querySelector<HTMLDetailsElement>('nav details');
if (contents?.parentElement && getComputedStyle(contents.parentElement).position !== 'fixed') contents.open = false;

correctAddress();
addEventListener('hashchange', correctAddress);
