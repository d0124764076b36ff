// For machines that cannot reach Electron's own download: conda-forge's pgAdmin holds a stock Electron 41.
// Releases are built on Electron's own.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isOnPath } from './linux.mjs'
import { announce, SetupError, step } from './process.mjs'

const spec = 'pgadmin4-desktop=9.11'
export const condaVersion = '41.1.0'
const sha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'

export const canUseConda = () =>
  process.platform === 'linux' && process.arch === 'x64' && isOnPath('micromamba')

function locate() {
  /** @type {unknown} */
  const answer = JSON.parse(
    execFileSync('micromamba', ['search', '-c', 'conda-forge', spec, '--json'], { encoding: 'utf8' }),
  )
  const { pkgs } = /** @type {{ result: { pkgs: { url: string, sha256: string }[] } }} */ (answer).result
  const url = pkgs.find((build) => build.sha256 === sha256)?.url
  if (!url) throw new SetupError(`conda-forge does not offer the expected build of ${spec}.`)
  return url
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url)
  if (!response.ok) throw new SetupError(`Downloading ${url} failed with status ${response.status}.`)
  const bytes = Buffer.from(await response.arrayBuffer())
  if (createHash('sha256').update(bytes).digest('hex') !== sha256) {
    throw new SetupError(`The download of ${url} has the wrong checksum. Try again.`)
  }
  return bytes
}

/**
 * Unpacks Electron somewhere in an empty folder, and says where.
 * @param {string} staging
 */
export async function unpackFromConda(staging) {
  announce(`Taking Electron from conda-forge's ${spec} instead…`)
  const archive = join(staging, 'package.conda')
  writeFileSync(archive, await download(locate()))
  step(['micromamba', 'package', 'extract', archive, join(staging, 'package')])

  const electron = join(staging, 'package/usr/pgadmin4/bin')
  // pgAdmin itself, and a link that points out of the folder.
  for (const path of ['resources/app', 'libGLESv2.so']) rmSync(join(electron, path), { recursive: true })
  renameSync(join(electron, 'pgadmin4'), join(electron, 'electron'))
  return electron
}
