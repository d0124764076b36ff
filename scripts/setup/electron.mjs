import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { canUseConda, installFromConda } from './conda-electron.mjs'
import { ensureLibraries } from './linux.mjs'
import { announce, root, SetupError } from './process.mjs'

const official = join(root, 'node_modules/electron')
/** Electron's installer ends by writing the name of its binary here. */
const pointer = join(official, 'path.txt')
const fallback = join(root, '.cache/electron')

/** The folder that holds Electron's distribution. */
export const electronFolder = () => (existsSync(pointer) ? join(official, 'dist') : fallback)

/** Electron's binary, once `ensureElectron` has run. */
export const electronPath = () =>
  join(electronFolder(), existsSync(pointer) ? readFileSync(pointer, 'utf8') : 'electron')

async function install() {
  announce('Downloading Electron…')
  const { status, stderr } = spawnSync(process.execPath, [join(official, 'install.js')], { encoding: 'utf8' })
  if (status === 0 && existsSync(pointer)) return
  const failure = `Electron's download failed: ${stderr.trim().split('\n', 1).join('')}`
  if (!canUseConda()) throw new SetupError(`${failure}\nCheck the connection, or set ELECTRON_MIRROR.`)
  announce(failure)
  await installFromConda(fallback)
}

/** Installs Electron and what it needs of the system, and gives the path of its binary. */
export async function ensureElectron() {
  if (!existsSync(electronPath())) await install()
  ensureLibraries(electronPath())
  return electronPath()
}

/** The environment in which Electron's binary behaves as the Node inside it. */
export const asNode = () => ({ ...process.env, ELECTRON_RUN_AS_NODE: '1' })
