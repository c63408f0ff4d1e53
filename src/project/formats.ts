import type { Format } from '../model/public-data.js';

/** Apart from the renderers, so that naming a format doesn't load them. */
export const FORMATS: readonly Format[] = ['html', 'bikeshed', 'markdown', 'json'];
