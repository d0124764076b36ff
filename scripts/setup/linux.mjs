import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { announce, isCheckout, SetupError, step } from './process.mjs'

/** Debian's names. Newer releases renamed the sound library. */
const libraries = [
  'libgtk-3-0',
  'libnss3',
  'libasound2t64 | libasound2',
  'libgbm1',
  'libxss1',
  'fonts-dejavu-core',
]

export const isRoot = process.getuid?.() === 0

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY) || Boolean(process.env.WAYLAND_DISPLAY)

/** @param {string} program */
export const isOnPath = (program) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))

/**
 * @param {string} problem
 * @param {string[]} packages
 */
function install(problem, packages) {
  const wanted = packages.join(', ')
  if (!isOnPath('apt-get')) throw new SetupError(`${problem} Install your system's equivalents of: ${wanted}`)
  // Only a checkout's set-up changes the system unasked.
  if (!isRoot || !isCheckout) {
    const apt = isRoot ? 'apt-get' : 'sudo apt-get'
    throw new SetupError(`${problem} Run:\n  ${apt} update && ${apt} satisfy '${wanted}'`)
  }
  announce(`${problem} Installing with apt-get: ${wanted}`)
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  step(['apt-get', 'update', '-qq'], { env })
  step(['apt-get', 'satisfy', '-y', '-qq', '--no-install-recommends', wanted], { env })
}

/**
 * Electron links to the desktop's libraries, even when it runs as Node.
 * @param {string} electron
 */
export function ensureLibraries(electron) {
  if (process.platform !== 'linux') return
  // ldd is slow, and its answer holds until the binary or the system's list of libraries changes.
  const stamp = join(dirname(electron), '../libraries-checked')
  const state = [electron, '/etc/ld.so.cache']
    .map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs)
    .join()
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return

  if (spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout.includes('not found')) {
    const problem =
      'Electron, which runs the window and, before Node 22, the command line, lacks system libraries.'
    install(problem, libraries)
  } else writeFileSync(stamp, state)
}

/**
 * The same command, on a virtual display if there is no real one.
 * @param {import('./process.mjs').Command} command
 * @returns {import('./process.mjs').Command}
 */
export function withDisplay(command) {
  if (hasDisplay) return command
  if (!['xvfb-run', 'xauth'].every(isOnPath)) install('There is no display, and no Xvfb.', ['xvfb', 'xauth'])
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24', ...command]
}
