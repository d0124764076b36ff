import { chmodSync } from 'node:fs'
import { scratchFile } from '../support/files.ts'

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`

/** A program that runs this command with its own arguments added, since Playwright puts its flags first. */
export function wrap(...command: string[]): string {
  const path = scratchFile('wrapped', `#!/bin/sh\nexec ${command.map(quoted).join(' ')} "$@"\n`)
  chmodSync(path, 0o755)
  return path
}
