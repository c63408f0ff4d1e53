import { fromPortable, type PortableSpecification } from '../model/portable.js';
import { type Answer, answer } from './answer.js';

/** Most visitors never try a call, so the operators are decoded only on first use. */
let runnable: PortableSpecification | undefined;

function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function nodesOf({ text, quote, mistake }: Answer): (Node | string)[] {
  // In a message, text between backticks is code.
  const message = text.split(/`(.+?)`/).map((part, at) => (at % 2 === 1 ? element('code', part) : part));
  if (!quote) return message;
  if (!mistake) return [...message, element('samp', quote)];
  const marked = element('mark', quote.slice(mistake.start, mistake.end));
  return [...message, element('samp', quote.slice(0, mistake.start), marked, quote.slice(mistake.end))];
}

/** Picks an example call for an operator. If its entry has none, the first example is used with the name replaced. */
function exampleFor(name: string, entry: Element): string {
  const calls = [...entry.querySelectorAll('.call')].map((call) => call.textContent);
  return calls.find((call) => call.startsWith(`${name}(`)) ?? calls[0]?.replace(/^\w+/, name) ?? '';
}

export function startTryBox(form: HTMLFormElement): void {
  const input = form.querySelector('input');
  const output = form.querySelector('output');
  const entry = form.closest('.entry');
  if (!input || !output || !entry) return;

  let offered = input.value;
  const offer = (operator: HTMLElement | undefined): void => {
    // The example is replaced only if the reader has not edited it.
    if (!operator || input.value !== offered) return;
    offered = exampleFor(operator.dataset.operator ?? '', entry);
    if (input.value !== offered) output.replaceChildren();
    input.value = offered;
    input.placeholder = operator.querySelector('code')?.textContent?.replace(/ →.*/, '') ?? '';
  };
  const members = [...entry.querySelectorAll<HTMLElement>('[data-operator]')];
  const addressed = (): HTMLElement | undefined =>
    members.find(({ dataset }) => location.hash === `#${dataset.operator}`);
  offer(addressed() ?? members[0]);
  addEventListener('hashchange', () => offer(addressed()));

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    runnable ??= fromPortable(document.getElementById('playground-data')?.textContent ?? '');
    const given = answer(runnable, input.value);
    output.className = given.kind;
    output.replaceChildren(...nodesOf(given));
    output.scrollIntoView({ block: 'nearest' });
  });
  // The answer is cleared on typing, as it no longer belongs to the call in the box.
  input.addEventListener('input', () => output.replaceChildren());

  form.hidden = false;
}
