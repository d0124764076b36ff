import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Plugin } from 'vite'

const source = (path: string) => resolve(import.meta.dirname, path)

/** The notices of the libraries in each bundle ship beside it. */
const license = { fileName: 'LICENSES.md' }

/** Puts files that PDF.js loads only when a document needs them in the bundle's folder pdf/. */
const copyFromPdfJs = (folder: string, names: RegExp): Plugin => ({
  name: `copy-${folder}`,
  generateBundle() {
    const path = source(`node_modules/pdfjs-dist/${folder}`)
    for (const name of readdirSync(path).filter((each) => names.test(each)))
      this.emitFile({
        type: 'asset',
        fileName: `pdf/${folder}/${name}`,
        source: readFileSync(resolve(path, name)),
      })
  },
})

// Packages under `dependencies` are native, read from disk or the launcher's. All else is bundled.
export default defineConfig({
  main: {
    // Of the standard fonts, the system has a likeness of all but these two.
    plugins: [copyFromPdfJs('cmaps', /./), copyFromPdfJs('standard_fonts', /Symbol|Dingbats|LICENSE_FOXIT/)],
    build: {
      // The oldest Node that runs the command line.
      target: 'node22',
      externalizeDeps: { exclude: ['env-paths', 'undici'] },
      license,
      rolldownOptions: {
        input: {
          app: source('main/app/index.ts'),
          cli: source('main/cli/index.ts'),
          'pdf-thread': source('main/formats/pdf/thread.ts'),
          worker: source('main/features/worker.ts'),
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
    // The decoders of scans, as scripts: the content security policy allows no WebAssembly.
    plugins: [react(), copyFromPdfJs('wasm', /_nowasm_|_JBIG2|_OPENJPEG/)],
    build: {
      license,
      minify: true,
      // Inlined fonts would be data: URLs, which the content security policy refuses.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: source('renderer/index.html') },
    },
  },
})
