import { defineConfig } from 'astro/config';
import remarkOptable from 'optable/remark';

export default defineConfig({
  markdown: { remarkPlugins: [[remarkOptable, { spec: '../tensor-ir' }]] },
});
