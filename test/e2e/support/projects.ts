import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { root, scratchFolder } from '../../support/files.ts'

/** A new project, made by one `relata import` for each list of arguments. */
export function importedProject(...imports: readonly (readonly string[])[]): string {
  const project = join(scratchFolder(), 'corpus.relata')
  for (const args of imports)
    execFileSync(process.execPath, [join(root, 'scripts/relata.mjs'), 'import', project, ...args], {
      stdio: 'pipe',
    })
  return project
}
