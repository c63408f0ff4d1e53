interface Entry {
  readonly element: HTMLElement;
  /** Each of its operators, with the text to search, in lower case. */
  readonly operators: readonly { readonly name: string; readonly text: string }[];
}

const all = (selector: string, within: ParentNode = document): HTMLElement[] => [
  ...within.querySelectorAll<HTMLElement>(selector),
];

const textOf = (elements: readonly Element[]): string => elements.map((each) => each.textContent).join(' ');

/** A family's members share its description and table, but not each other's names and summaries. */
function readEntry(element: HTMLElement): Entry {
  const category = element.closest('.category')?.querySelector('h2')?.textContent ?? '';
  const shared = textOf(all(':scope > .prose, .arguments dt, .arguments dd, .data tbody', element));
  const operators = all('[data-operator]', element).map((operator) => ({
    name: operator.dataset.operator ?? '',
    text: `${operator.dataset.operator} ${textOf(all('code, .prose', operator))} ${shared} ${category}`.toLowerCase(),
  }));
  return { element, operators };
}

/** Whoever types part of a name wants that operator, not each one whose description mentions it. */
function matchesOf(entries: readonly Entry[], query: string): string[] {
  const words = query.toLowerCase().split(/\s+/);
  const operators = entries.flatMap((entry) => entry.operators);
  const has = (text: string): boolean => words.every((word) => text.includes(word));
  const byName = operators.filter(({ name }) => has(name.toLowerCase()));
  return (byName.length > 0 ? byName : operators.filter(({ text }) => has(text))).map(({ name }) => name);
}

export function startSearch(form: HTMLFormElement): void {
  const input = form.querySelector('input');
  const status = form.querySelector('[role=status]');
  if (!input || !status) return;
  const entries = all('.entry').map(readEntry);
  const total = entries.flatMap(({ operators }) => operators).length;

  const filter = (): string[] => {
    const query = input.value.trim();
    const matches = matchesOf(entries, query);
    const shown = new Set(matches);
    for (const element of all('[data-operator]')) element.hidden = !shown.has(element.dataset.operator ?? '');
    for (const group of all('.entry, .category, .matrix tbody, #page-matrix')) {
      group.hidden = query !== '' && !group.querySelector('[data-operator]:not([hidden])');
    }
    for (const appendix of all('.appendix:not(#page-matrix)')) appendix.hidden = query !== '';
    status.textContent = query && (matches.length > 0 ? `${matches.length} of ${total}` : 'No operator matches');
    return matches;
  };

  input.addEventListener('input', () => {
    filter();
    // What was on the screen may have gone, so show the first match.
    const main = document.querySelector('main');
    if (main && main.getBoundingClientRect().top < 0) main.scrollIntoView();
  });

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const matches = filter();
    const best = matches.find((name) => name.toLowerCase() === input.value.trim().toLowerCase()) ?? matches[0];
    if (best) location.hash = best;
  });

  // A link may lead to something that the search has hidden.
  const reveal = (hash: string): void => {
    const target = all('[id]').find(({ id }) => hash === `#${encodeURI(id)}`);
    if (!target?.closest('[hidden]')) return;
    input.value = '';
    filter();
    target.scrollIntoView();
  };
  addEventListener('hashchange', () => reveal(location.hash));
  document.addEventListener('click', ({ target }) => reveal((target as Element).closest('a')?.hash ?? ''));

  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.select();
  });

  form.hidden = false;
}
