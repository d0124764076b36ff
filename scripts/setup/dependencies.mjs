import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { announce, root, step } from './process.mjs'

/** npm's own record of what it has installed, in the format of a lockfile. */
const record = join(root, 'node_modules/.package-lock.json')

/** @param {string} lockfile */
function packagesOf(lockfile) {
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(lockfile, 'utf8'))
  return /** @type {{ packages: Record<string, { version?: string, optional?: boolean }> }} */ (lock).packages
}

function matchesLockfile() {
  const installed = packagesOf(record)
  return Object.entries(packagesOf(join(root, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      path === '' || optional === true || installed[path]?.version === version,
  )
}

/** Installs what the lockfile names. An existing node_modules is updated in place, as it may be in use. */
export function ensureDependencies() {
  const fresh = !existsSync(record)
  if (!fresh && matchesLockfile()) return
  announce('Installing dependencies…')
  const verb = fresh ? 'ci' : 'install --no-save'
  // Through a shell, because npm is a batch file on Windows.
  step([`npm ${verb} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`], { shell: true })
}
