import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import { root, scratchFile } from './files.ts'

/** A project of format 1, with 36 labels, 76 facts and a run. */
export const oldProject = () =>
  scratchFile(
    'old.relata',
    brotliDecompressSync(readFileSync(join(root, 'test/fixtures/version-1.relata.br'))),
  )
