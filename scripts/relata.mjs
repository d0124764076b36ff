#!/usr/bin/env node
// The `relata` command. It runs on this Node from 22 on, else on Electron's. `relata open` opens the window.
import { join } from 'node:path'
import { ensureBuilt } from './setup/build.mjs'
import { ensureDependencies } from './setup/dependencies.mjs'
import { asNode, ensureElectron } from './setup/electron.mjs'
import { callerFolder, delegate, isCheckout, root, script } from './setup/process.mjs'
import { openWindow } from './setup/window.mjs'

/** In the environment, so that it reaches the jobs' processes too. */
function withPolyfills() {
  const preload = `--import=${import.meta.resolve('./setup/node22.mjs')}`
  return { ...process.env, NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${preload}` }
}

await script(async () => {
  const args = process.argv.slice(2)
  // Another npm script that calls us has chosen its own folder.
  const cwd = process.env.npm_lifecycle_event === 'relata' ? callerFolder() : process.cwd()
  if (isCheckout) ensureDependencies()
  if (args[0] === 'open') return openWindow(args.slice(1), cwd)

  if (isCheckout) await ensureBuilt(['bin', 'main'])
  const cli = [join(root, 'out/main/cli.js'), ...args]
  const major = parseInt(process.versions.node)
  if (major < 22) await delegate([await ensureElectron(), ...cli], { cwd, env: asNode() })
  else await delegate([process.execPath, ...cli], { cwd, env: major < 24 ? withPolyfills() : process.env })
})
