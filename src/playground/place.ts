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
export class PlaceKeeper {
  private query = '';
  /** The scroll offset from before the search, to return to when the search is cleared. Following a link resets it. */
  private leftAt: number | undefined;
  /** The scroll offset after the last keystroke. Until the reader scrolls away, the history keeps the earlier one. */
  private typedAt: number | undefined;

  constructor(private readonly filter: (query: string) => void) {}

  start(): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    addEventListener('scroll', () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.save(), SAVE_DELAY_MS);
    });
    addEventListener('beforeunload', () => this.save());
    addEventListener('load', () => (history.scrollRestoration === 'manual' ? this.arrive() : this.save()));
    addEventListener('popstate', () => this.arrive());
    document.addEventListener('click', ({ target }) => {
      const link = (target as Element).closest('a');
      if (link?.href === location.href) this.follow(link.hash);
      else if (link) this.save();
    });
  }

  search(query: string): void {
    if (query === this.query) return;
    if (!this.query) this.leftAt = scrollY;
    this.save(true);
    this.show(query);
    const main = document.querySelector('main');
    if (!query && this.leftAt === undefined) targetOf(location.hash)?.scrollIntoView();
    else if (!query) scrollTo(0, this.leftAt ?? 0);
    // What was on the screen may have gone, so show the first match.
    else if (main && main.getBoundingClientRect().top < 0) main.scrollIntoView();
    this.typedAt = query ? scrollY : undefined;
    this.save();
  }

  follow(hash: string): void {
    this.save();
    location.hash = hash;
    // The browser fires no event if the URL already has this fragment, so the target is revealed directly.
    this.reveal();
  }

  private show(query: string): void {
    this.query = query;
    this.filter(query);
  }

  private save(isSearching: boolean = this.query !== ''): void {
    if (scrollY === this.typedAt) return;
    history.scrollRestoration = isSearching ? 'manual' : 'auto';
    history.replaceState({ query: this.query, offset: scrollY } satisfies Place, '');
  }

  /** Scrolls to the URL's target, after clearing the search if that has hidden the target. */
  private reveal(): void {
    const target = targetOf(location.hash);
    this.leftAt = this.typedAt = undefined;
    if (target?.closest('[hidden]')) this.show('');
    target?.scrollIntoView();
    this.save();
  }

  private arrive(): void {
    if (!this.query && history.scrollRestoration === 'auto') return;
    // The entry that a link has just made has no state yet.
    const place: Place | null = history.state;
    this.leftAt = this.typedAt = undefined;
    if (place) {
      this.show(place.query);
      scrollTo(0, place.offset);
      // Saving is deferred because it may turn the browser's own restoring back on, which during this event would undo
      // the scroll.
      setTimeout(() => this.save());
    } else this.reveal();
  }
}
