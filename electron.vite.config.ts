import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { resolve } from 'node:path'

const source = (path: string) => resolve(import.meta.dirname, path)

// Packages under `dependencies` are native or read from disk, and stay outside. All else is bundled.
export default defineConfig({
  main: {
    build: {
      rolldownOptions: {
        input: {
          app: source('main/app/index.ts'),
          cli: source('main/cli/index.ts'),
          worker: source('main/jobs/worker.ts'),
        },
        // Flat, because modules find assets/ and the worker relative to their own folder.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: source('main/app/preload.ts'),
        // A sandboxed preload must be a single CommonJS file.
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
  renderer: {
    root: source('renderer'),
    plugins: [react()],
    build: {
      minify: true,
      // Inlined fonts would be data: URLs, which the content security policy refuses.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: source('renderer/index.html') },
    },
  },
})
