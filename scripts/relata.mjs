#!/usr/bin/env node
// Starts the command line on the Node version that the app runs on: this one from 24 on, else Electron's.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { ensureBuilt } from './setup/build.mjs'
import { ensureDependencies } from './setup/dependencies.mjs'
import { asNode, ensureElectron } from './setup/electron.mjs'
import { callerFolder, delegate, root, script } from './setup/process.mjs'

await script(async () => {
  const isCheckout = existsSync(join(root, 'main'))
  if (isCheckout) {
    ensureDependencies()
    await ensureBuilt(['main'])
  }
  const cli = [join(root, 'out/main/cli.js'), ...process.argv.slice(2)]
  // Another npm script that calls us has chosen its own folder.
  const cwd = process.env.npm_lifecycle_event === 'relata' ? callerFolder() : process.cwd()
  if (parseInt(process.versions.node) >= 24) await delegate([process.execPath, ...cli], { cwd })
  else await delegate([await ensureElectron(), ...cli], { cwd, env: asNode() })
})
