import { outputsOutsideCell } from './output-rank.js';

export const outputType = outputsOutsideCell('output-type', 'types');
