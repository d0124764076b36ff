// The npm scripts. Each does whatever set-up it needs, so any of them can be the first command in a fresh clone.
import { join } from 'node:path'
import { ensureBuilt } from './setup/build.mjs'
import { ensureDependencies } from './setup/dependencies.mjs'
import { asNode, electronFolder, ensureElectron } from './setup/electron.mjs'
import { hasDisplay, isRoot, withDisplay } from './setup/linux.mjs'
import { callerFolder, delegate, root, script, SetupError } from './setup/process.mjs'

/**
 * A tool in node_modules, on this Node.
 * @param {string} path
 * @param {string[]} args
 * @returns {import('./setup/process.mjs').Command}
 */
const tool = (path, ...args) => [process.execPath, join(root, 'node_modules', path), ...args]

/** @param {string[]} args */
async function start(args) {
  if (!hasDisplay) {
    throw new SetupError(
      'Relata cannot open its window, because there is no display (DISPLAY is not set).\n' +
        'The command line needs none: npm run -s relata -- --help',
    )
  }
  const electron = await ensureElectron()
  await ensureBuilt()
  // Chromium refuses to start its sandbox as root.
  const flags = isRoot ? ['--no-sandbox'] : []
  // Terminals inside Electron editors can leave this set.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  await delegate([electron, root, ...flags, ...args], { cwd: callerFolder(), env })
}

/** @param {string[]} args */
async function unitTests(args) {
  const electron = await ensureElectron()
  // Jobs and the command line are tested as they are built.
  await ensureBuilt(['main'])
  await delegate([electron, 'node_modules/vitest/vitest.mjs', 'run', ...args], { env: asNode() })
}

/** @param {string[]} args */
async function endToEndTests(args) {
  await ensureElectron()
  await ensureBuilt()
  await delegate(withDisplay(tool('@playwright/test/cli.js', 'test', ...args)))
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const tasks = {
  start,
  build: () => ensureBuilt(),
  'test:unit': unitTests,
  'test:e2e': endToEndTests,

  async test() {
    await unitTests([])
    await endToEndTests([])
  },

  async bench(args) {
    const electron = await ensureElectron()
    await ensureBuilt()
    await delegate(withDisplay([electron, 'test/bench/index.ts', ...args]), { env: asNode() })
  },

  async train(args) {
    const trainer = join(root, 'scripts/train/index.ts')
    await delegate([await ensureElectron(), trainer, ...args], { cwd: callerFolder(), env: asNode() })
  },

  async package(args) {
    await ensureElectron()
    await ensureBuilt()
    // With no target named, a plain folder for this machine, made from the Electron already here.
    const local = ['--dir', `--config.electronDist=${electronFolder()}`]
    const namesTarget = args.some((arg) => /^(--(linux|mac|win)|-[lmw]+$)/.test(arg))
    await delegate(tool('electron-builder/cli.js', '--publish=never', ...(namesTarget ? [] : local), ...args))
  },

  async typecheck() {
    for (const project of ['.', 'renderer']) await delegate(tool('typescript/bin/tsc', '--project', project))
  },

  lint: (args) => delegate(tool('eslint/bin/eslint.js', '--max-warnings=0', ...args)),
  format: () => delegate(tool('prettier/bin/prettier.cjs', '--write', '--log-level=warn', '.')),
  'format:check': () => delegate(tool('prettier/bin/prettier.cjs', '--check', '.')),
}

await script(async () => {
  const [name = '', ...args] = process.argv.slice(2)
  const task = tasks[name]
  if (!task) throw new SetupError(`Name one of: ${Object.keys(tasks).join(', ')}.`)
  ensureDependencies()
  // Tests start hundreds of processes from the same bundles.
  if (name.startsWith('test')) process.env.NODE_COMPILE_CACHE ??= join(root, '.cache/compiled')
  await task(args)
})
