/** An operator, with the text to search and the data types that it allows, in lower case. */
interface Searchable {
  readonly name: string;
  readonly text: string;
  readonly types: readonly string[];
}

const all = (selector: string, within: ParentNode = document): HTMLElement[] => [
  ...within.querySelectorAll<HTMLElement>(selector),
];

const textOf = (elements: readonly Element[]): string => elements.map((each) => each.textContent).join(' ');

/** A family's members share its description and table, but not each other's names and summaries. */
function operatorsIn(element: HTMLElement): Searchable[] {
  const category = element.closest('.category')?.querySelector('h2')?.textContent ?? '';
  const shared = textOf(all(':scope > .prose, .arguments dt, .arguments dd, .data tbody, .data tfoot', element));
  return all('[data-operator]', element).map((operator) => ({
    name: operator.dataset.operator ?? '',
    text: `${operator.dataset.operator} ${textOf(all('code, .prose', operator))} ${shared} ${category}`.toLowerCase(),
    types: element.dataset.types?.toLowerCase().split(' ') ?? [],
  }));
}

/** Whoever types part of a name wants that operator, not each one whose description mentions it. */
function matchesOf(operators: readonly Searchable[], query: string): string[] {
  const words = query.toLowerCase().split(/\s+/);

  const byName = operators.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  // A cell may allow a data type without spelling it out, and `int8` is no `uint8`.
  const dataTypes = new Set(operators.flatMap(({ types }) => types));
  const byText = operators.filter(({ text, types }) =>
    words.every((word) => (dataTypes.has(word) ? types : text).includes(word)),
  );
  return (byName.length > 0 ? byName : byText).map(({ name }) => name);
}

const targetOf = (hash: string): HTMLElement | undefined => all('[id]').find(({ id }) => hash === `#${encodeURI(id)}`);

export function startSearch(form: HTMLFormElement): void {
  const input = form.querySelector('input');
  const status = form.querySelector('[role=status]');
  if (!input || !status) return;
  const operators = all('.entry').flatMap(operatorsIn);

  const main = document.querySelector('main');
  // A name may be typed as a call.
  const queryOf = (): string => input.value.replace(/(?<=\w)\(.*/, '').trim();

  const filter = (): string[] => {
    const query = queryOf();
    const matches = matchesOf(operators, query);
    const shown = new Set(matches);
    for (const element of all('[data-operator]')) element.hidden = !shown.has(element.dataset.operator ?? '');
    for (const group of all('.entry, .category, .matrix tbody, #page-matrix')) {
      group.hidden = query !== '' && !group.querySelector('[data-operator]:not([hidden])');
    }
    for (const appendix of all('.appendix:not(#page-matrix)')) appendix.hidden = query !== '';
    status.textContent =
      query && (matches.length > 0 ? `${matches.length} of ${operators.length}` : 'No operator matches');
    return matches;
  };

  /** How far down the whole page the reader was when the search began, unless a link has been followed since. */
  let leftAt: number | undefined;
  let isFiltered = false;

  input.addEventListener('input', () => {
    if (!isFiltered) leftAt = scrollY;
    // An offset that the browser keeps means nothing once other operators are hidden.
    history.scrollRestoration = 'manual';
    filter();
    isFiltered = queryOf() !== '';
    if (!isFiltered && leftAt === undefined) targetOf(location.hash)?.scrollIntoView();
    else if (!isFiltered) scrollTo(0, leftAt ?? 0);
    // What was on the screen may have gone, so show the first match.
    else if (main && main.getBoundingClientRect().top < 0) main.scrollIntoView();
  });

  // A link may lead to something that the search has hidden.
  const show = (hash: string): void => {
    const target = targetOf(hash);
    if (!target) return;
    leftAt = undefined;
    if (target.closest('[hidden]')) {
      input.value = '';
      filter();
      isFiltered = false;
    }
    target.scrollIntoView();
  };
  const showAddress = (): void => {
    if (history.scrollRestoration === 'manual' || isFiltered) show(location.hash);
  };
  addEventListener('hashchange', showAddress);
  addEventListener('load', showAddress);
  document.addEventListener('click', ({ target }) => {
    if (isFiltered) show((target as Element).closest('a')?.hash ?? '');
  });

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const matches = filter();
    const best = matches.find((name) => name.toLowerCase() === queryOf().toLowerCase()) ?? matches[0];
    if (!best) return;
    location.hash = best;
    show(location.hash);
  });

  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.select();
  });

  form.hidden = false;
}
