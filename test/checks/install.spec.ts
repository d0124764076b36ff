/** `npm run check:install`: each way of installing the last commit does the main job, on the Node and npm on the PATH. */
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isRoot } from '../../scripts/setup/linux.mjs'
import { expect, test } from '../e2e/support/index.ts'
import { commandLine, jobInWindow, jobOnCommandLine, trainNetworkInWindow } from '../e2e/support/main-job.ts'
import { root, scratchFolder } from '../support/files.ts'
import { wrap } from './wrap.ts'

test.skip(process.platform !== 'linux', 'The paths are those of Linux.')

// The npm that started us has put the checkout's settings in the environment.
for (const name of Object.keys(process.env)) if (name.startsWith('npm_')) delete process.env[name]
// An empty cache, so that Electron is fetched as at a first use.
process.env.XDG_CACHE_HOME = scratchFolder()

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' })

function freshClone() {
  const clone = scratchFolder()
  run(root, 'git', 'clone', '.', clone)
  return clone
}

const fileIn = (folder: string, ending: string) =>
  join(folder, readdirSync(folder).find((name) => name.endsWith(ending)) ?? `no ${ending} file`)

const sources = {
  'the packed tarball'() {
    const clone = freshClone()
    run(clone, 'npm', 'pack')
    return fileIn(clone, '.tgz')
  },
  'a git URL': () => `git+${pathToFileURL(freshClone()).href}`,
}

for (const [name, source] of Object.entries(sources)) {
  test(`npm installs ${name}`, async ({ launch }) => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'package.json'), '{}')
    run(folder, 'npm', 'install', source())
    const installed = () => readdirSync(join(folder, 'node_modules'), { recursive: true })
    const before = installed()
    expect(before).toEqual(expect.arrayContaining(['relata/CREDITS.md', 'relata/out/main/LICENSES.md']))

    const relata = join(folder, 'node_modules/.bin/relata')
    await jobOnCommandLine(commandLine(relata, { cwd: scratchFolder() }))
    const app = await launch({ executablePath: wrap(relata, 'open') })
    await jobInWindow(app)
    await trainNetworkInWindow(app)
    expect(installed(), 'Nothing is written into node_modules').toEqual(before)
  })
}

test('the archive runs elsewhere, for a user with no rights and no Node', async ({ launch }) => {
  run(root, 'npm', 'run', 'archive')
  const [apps, home] = [scratchFolder(), scratchFolder()]
  for (const folder of [apps, dirname(apps)]) chmodSync(folder, 0o755)
  chmodSync(home, 0o777)
  run(
    apps,
    'tar',
    '-xf',
    fileIn(join(root, 'dist'), '.tar.gz'),
    '--one-top-level=My apps',
    '--strip-components=1',
  )
  const relata = join(apps, 'relata')
  symlinkSync('My apps/bin/relata', relata)

  const nobody = isRoot ? { uid: 65534, gid: 65534 } : {}
  await jobOnCommandLine(commandLine(relata, { cwd: home, env: { HOME: home, PATH: home }, ...nobody }))
  const app = await launch({ executablePath: wrap(relata, 'open') })
  await jobInWindow(app)
  await trainNetworkInWindow(app)
})
