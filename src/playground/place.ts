// A browser restores an offset on Back and reload, which means nothing once a search has hidden other operators. So each
// history entry holds its search with its offset, and the browser is left to restore only while no search is shown.
import { targetOf } from './address.js';

interface Place {
  readonly query: string;
  readonly offset: number;
}

/** Browsers limit how often a page may write to its history. */
const SAVE_DELAY_MS = 150;

/** Keeps the reader's place while `filter` hides and shows operators. */
export class PlaceKeeper {
  private query = '';
  /** How far down the whole page the reader was when the search began, unless a link has been followed since. */
  private leftAt: number | undefined;
  /** Where the last keystroke left the page. Until the reader moves on from there, their place is the one before. */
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
    // No event comes where the address names the target already.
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

  /** A link may lead to something that the search has hidden. */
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
      // The browser would restore its own offset if it had the job back during this event.
      setTimeout(() => this.save());
    } else this.reveal();
  }
}
