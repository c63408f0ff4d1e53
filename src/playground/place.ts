// On Back and reload, a browser restores the scroll offset, which is wrong if a search had hidden some operators. So
// each history entry stores both its query and its offset, and the browser's own restoring is on only while there is no
// query.

interface Place {
  readonly query: string;
  readonly offset: number;
}

/** Browsers limit how often a page may write to its history. */
const SAVE_DELAY_MS = 150;

/** Finds the element that a URL fragment such as `#conv2d` names. Letter case is ignored, but an exact match wins. */
export function targetOf(hash: string): HTMLElement | undefined {
  const named = [...document.querySelectorAll<HTMLElement>('[id]')].filter(
    ({ id }) => hash.toLowerCase() === `#${encodeURI(id)}`.toLowerCase(),
  );
  return named.find(({ id }) => hash === `#${encodeURI(id)}`) ?? named[0];
}

/** Corrects the letter case of the URL's fragment, as a browser finds `#maxPool2d` but not `#maxpool2d`. */
export function correctAddress(): void {
  const target = targetOf(location.hash);
  if (target && location.hash !== `#${encodeURI(target.id)}`) location.replace(`#${target.id}`);
}

/** Preserves the reader's scroll position while `filter` hides and shows operators. */
export function keepPlace(filter: (query: string) => void): Record<'search' | 'follow', (text: string) => void> {
  let query = '';
  /** The scroll offset from before the search, to return to when the search is cleared. Following a link resets it. */
  let leftAt: number | undefined;
  /** The scroll offset after the last keystroke. Until the reader scrolls away, the history keeps the earlier one. */
  let typedAt: number | undefined;

  function search(wanted: string): void {
    if (wanted === query) return;
    if (!query) leftAt = scrollY;
    save(true);
    show(wanted);
    const main = document.querySelector('main');
    if (!wanted && leftAt === undefined) targetOf(location.hash)?.scrollIntoView();
    else if (!wanted) scrollTo(0, leftAt ?? 0);
    // What was on the screen may have gone, so show the first match.
    else if (main && main.getBoundingClientRect().top < 0) main.scrollIntoView();
    typedAt = wanted ? scrollY : undefined;
    save();
  }

  function follow(hash: string): void {
    save();
    location.hash = hash;
    // The browser fires no event if the URL already has this fragment, so the target is revealed directly.
    reveal();
  }

  function show(wanted: string): void {
    query = wanted;
    filter(wanted);
  }

  function save(isSearching: boolean = query !== ''): void {
    if (scrollY === typedAt) return;
    history.scrollRestoration = isSearching ? 'manual' : 'auto';
    history.replaceState({ query, offset: scrollY } satisfies Place, '');
  }

  /** Scrolls to the URL's target, after clearing the search if that has hidden the target. */
  function reveal(): void {
    const target = targetOf(location.hash);
    leftAt = typedAt = undefined;
    if (target?.closest('[hidden]')) show('');
    target?.scrollIntoView();
    save();
  }

  function arrive(): void {
    if (!query && history.scrollRestoration === 'auto') return;
    // The entry that a link has just made has no state yet.
    const place: Place | null = history.state;
    leftAt = typedAt = undefined;
    if (place) {
      show(place.query);
      scrollTo(0, place.offset);
      // Saving is deferred because it may turn the browser's own restoring back on, which during this event would undo
      // the scroll.
      setTimeout(() => save());
    } else reveal();
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  addEventListener('scroll', () => {
    clearTimeout(timer);
    timer = setTimeout(() => save(), SAVE_DELAY_MS);
  });
  addEventListener('beforeunload', () => save());
  addEventListener('load', () => (history.scrollRestoration === 'manual' ? arrive() : save()));
  addEventListener('popstate', () => arrive());
  document.addEventListener('click', ({ target }) => {
    const link = (target as Element).closest('a');
    if (link?.href === location.href) follow(link.hash);
    else if (link) save();
  });
  return { search, follow };
}
