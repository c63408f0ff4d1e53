import type { Runnable } from '../model/portable.js';
import { answer } from './answer.js';

export function startTryBox(form: HTMLFormElement, specification: () => Runnable): void {
  const input = form.querySelector('input');
  const output = form.querySelector('output');
  const entry = form.closest('.entry');
  if (!input || !output || !entry) return;
  input.value = entry.querySelector('.call')?.textContent ?? '';
  input.placeholder = entry.querySelector('[data-operator] code')?.textContent?.replace(/ →.*/, '') ?? '';

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const { kind, text, quote } = answer(specification(), input.value);
    output.className = kind;
    output.textContent = text;
    if (quote) output.appendChild(document.createElement('samp')).textContent = quote;
    output.scrollIntoView({ block: 'nearest' });
  });
  // An answer to another call than the one in the box would mislead.
  input.addEventListener('input', () => output.replaceChildren());

  form.hidden = false;
}
