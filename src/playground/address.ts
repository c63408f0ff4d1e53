/** The element that a fragment such as `#conv2d` names. Letter case matters only where two ids differ in it alone. */
export function targetOf(hash: string): HTMLElement | undefined {
  const named = [...document.querySelectorAll<HTMLElement>('[id]')].filter(
    ({ id }) => hash.toLowerCase() === `#${encodeURI(id)}`.toLowerCase(),
  );
  return named.find(({ id }) => hash === `#${encodeURI(id)}`) ?? named[0];
}

/** A browser finds `#maxPool2d`, but not `#maxpool2d`. */
export function correctAddress(): void {
  const target = targetOf(location.hash);
  if (target && location.hash !== `#${encodeURI(target.id)}`) location.replace(`#${target.id}`);
}
