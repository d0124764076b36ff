import { execFileSync } from 'node:child_process'
import { asNode, ensureElectron } from '../../../scripts/setup/electron.mjs'
import { scratchFolder } from '../../support/files.ts'

/** `tinyEncoder`, run on Electron's Node, since the host's may be too old for the code that it uses. */
export async function makeTinyEncoder(): Promise<string> {
  const folder = scratchFolder()
  const source = new URL('../../support/encoder.ts', import.meta.url)
  const script = `import(${JSON.stringify(source)}).then(({ tinyEncoder }) =>
    fs.cpSync(tinyEncoder(), process.argv[1], { recursive: true }))`
  execFileSync(await ensureElectron(), ['-e', script, folder], { env: asNode(), stdio: 'pipe' })
  return folder
}
