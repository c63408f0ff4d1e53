import remarkParse from 'remark-parse';
import { unified } from 'unified';

/** The one pipeline. Writers extend it in their own modules, so that checking loads only the parser. */
export const pipeline = unified().use(remarkParse).freeze();
