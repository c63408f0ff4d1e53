import { correctAddress } from './place.js';
import { startSearch } from './search.js';
import { startTryBox } from './try-box.js';

for (const form of document.querySelectorAll<HTMLFormElement>('form.search')) startSearch(form);
for (const form of document.querySelectorAll<HTMLFormElement>('form.try')) startTryBox(form);

// On a narrow screen the table of contents is not a sidebar. It starts collapsed there, or it would fill the screen.
const contents = document.querySelector<HTMLDetailsElement>('nav details');
if (contents?.parentElement && getComputedStyle(contents.parentElement).position !== 'fixed') contents.open = false;

correctAddress();
addEventListener('hashchange', correctAddress);
