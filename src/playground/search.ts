import { keepPlace, targetOf } from './place.js';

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

/** Returns the operators of one entry. They share its description and table, but each has its own name and summary. */
function operatorsIn(element: HTMLElement): Searchable[] {
  const category = element.closest('.category')?.querySelector('h2')?.textContent ?? '';
  const shared = textOf(all(':scope > .prose, .arguments dt, .arguments dd, .data tbody, .data tfoot', element));
  return all('[data-operator]', element).map((operator) => ({
    name: operator.dataset.operator ?? '',
    text: `${operator.dataset.operator} ${textOf(all('code, .prose', operator))} ${shared} ${category}`.toLowerCase(),
    types: element.dataset.types?.toLowerCase().split(' ') ?? [],
  }));
}

/** Matches by name take priority: descriptions are searched only if no name matches, or if the query has a data type. */
function matchesOf(operators: readonly Searchable[], query: string): string[] {
  const words = query.toLowerCase().split(/\s+/);

  const byName = operators.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  // A data type is looked up in `types` and not in the text: a cell may say "any", and `int8` must not match `uint8`.
  const dataTypes = new Set(operators.flatMap(({ types }) => types));
  const byText = operators.filter(({ text, types }) =>
    words.every((word) => (dataTypes.has(word) ? types : text).includes(word)),
  );
  // A data type may be part of a name too, as `string` is of `StringSplit`.
  const wantsText = byName.length === 0 || words.some((word) => dataTypes.has(word));
  return [...new Set([...byName, ...(wantsText ? byText : [])])].map(({ name }) => name);
}

// A query such as `relu(x)` is cut to the name.
const queryIn = (typed: string): string => typed.replace(/(?<=\w)\(.*/, '').trim();

export function startSearch(form: HTMLFormElement): void {
  const input = form.querySelector('input');
  const status = form.querySelector('[role=status]');
  if (!input || !status) return;
  const operators = all('.entry').flatMap(operatorsIn);

  const place = keepPlace((query) => {
    if (queryIn(input.value) !== query) input.value = query;
    const matches = matchesOf(operators, query);
    const shown = new Set(matches);
    for (const element of all('[data-operator]')) element.hidden = !shown.has(element.dataset.operator ?? '');
    for (const group of all('.entry, .category, .matrix tbody, #page-matrix')) {
      group.hidden = query !== '' && !group.querySelector('[data-operator]:not([hidden])');
    }
    for (const appendix of all('main .appendix:not(#page-matrix)')) appendix.hidden = query !== '';
    for (const item of all('nav .appendix')) {
      item.hidden = Boolean(targetOf(item.querySelector('a')?.hash ?? '')?.closest('[hidden]'));
    }
    status.textContent =
      query && (matches.length > 0 ? `${matches.length} of ${operators.length}` : 'No operator matches');
  });

  input.addEventListener('input', () => place.search(queryIn(input.value)));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const query = queryIn(input.value);
    const matches = query ? matchesOf(operators, query) : [];
    const best = matches.find((name) => name.toLowerCase() === query.toLowerCase()) ?? matches[0];
    if (best) place.follow(`#${best}`);
  });

  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.select();
  });

  form.hidden = false;
}
