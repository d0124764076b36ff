import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { preferences, type Preferences } from '../../shared/views/project.ts'

/** The person's preferences, kept in a JSON file; or only in memory, where no path is given. */
export class PreferencesFile {
  readonly #path: string | undefined
  #current: Preferences

  constructor(path: string | undefined) {
    this.#path = path
    try {
      this.#current = preferences.parse(path === undefined ? {} : JSON.parse(readFileSync(path, 'utf8')))
    } catch {
      // A first start, or a damaged file: neither should keep anybody from their projects.
      this.#current = preferences.parse({})
    }
  }

  get current(): Preferences {
    return this.#current
  }

  set(patch: Partial<Preferences>): void {
    this.#current = preferences.parse({ ...this.#current, ...patch })
    if (this.#path === undefined) return
    mkdirSync(dirname(this.#path), { recursive: true })
    writeFileSync(`${this.#path}.new`, JSON.stringify(this.#current, null, 2))
    renameSync(`${this.#path}.new`, this.#path)
  }
}
