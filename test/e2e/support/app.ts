import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensureElectron } from '../../../scripts/setup/electron.mjs'
import type { Bridge, InputOf, MethodName, ResultOf } from '../../../shared/api/index.ts'
import { unwrap, type Outcome } from '../../../shared/errors.ts'
import { root, scratchFolder } from '../../support/files.ts'

export interface LaunchOptions {
  /** A packaged app to run in place of the build in out/. */
  readonly executablePath?: string
  /** A project to open at once. */
  readonly project?: string
  /** Where preferences and the sample are kept. A new scratch folder unless given. */
  readonly home?: string
}

/** While the main process is busy, the result of code that Playwright runs there can be garbage collected unread. */
const untilAnswered = (evaluate: () => Promise<void>) => expect(evaluate).toPass({ timeout: 30_000 })

/** The real app in a real window. */
export class App {
  readonly electron: ElectronApplication
  readonly page: Page
  readonly home: string
  /** What the page threw and did not catch. */
  readonly errors: Error[] = []
  #running = true

  private constructor(electron: ElectronApplication, page: Page, home: string) {
    this.electron = electron
    this.page = page
    this.home = home
    page.setDefaultTimeout(60_000)
    page.on('pageerror', (error) => this.errors.push(error))
  }

  static async launch({ executablePath, project, home = scratchFolder() }: LaunchOptions = {}) {
    const env: NodeJS.ProcessEnv = { ...process.env, RELATA_HOME: home, HF_HUB_CACHE: home }
    delete env.ELECTRON_RUN_AS_NODE
    const electron = await _electron.launch({
      executablePath: executablePath ?? (await ensureElectron()),
      args: [...(executablePath ? [] : [root]), ...(project ? [project] : [])],
      cwd: home,
      env: env as Record<string, string>,
      // The app's own theme setting decides.
      colorScheme: null,
    })
    const app = new App(electron, await electron.firstWindow(), home)
    await app.page.setViewportSize({ width: 1280, height: 720 })
    await app.page.getByRole('main').waitFor()
    return app
  }

  /** Calls the API as the page does, to set a scene or to check what is stored. */
  async call<Name extends MethodName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    const outcome = await this.page.evaluate(
      ([name, input]) =>
        (window as unknown as { relata: Bridge }).relata.call(name as MethodName, input as never),
      [name, input as unknown] as const,
    )
    return unwrap(outcome as Outcome<ResultOf<Name>>)
  }

  /** From now on, the system's Open dialog answers with these paths. None dismisses it. */
  async answerOpenDialog(...paths: string[]) {
    await untilAnswered(() =>
      this.electron.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = () => Promise.resolve({ canceled: filePaths.length === 0, filePaths })
      }, paths),
    )
  }

  /** From now on, the system's Save dialog answers with this path. None dismisses it. */
  async answerSaveDialog(path = '') {
    await untilAnswered(() =>
      this.electron.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = () => Promise.resolve({ canceled: filePath === '', filePath })
      }, path),
    )
  }

  /** Drops files on the window, as from a file manager. */
  async drop(...files: string[]) {
    const session = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files, dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data })
    await session.detach()
  }

  /** Opens the sample from the Start screen, and waits for its first pair. */
  async openSample() {
    await this.page.getByRole('button', { name: 'Open the sample' }).click()
    await this.page.locator('[data-pair-id]').waitFor()
  }

  async goTo(
    screen: 'Corpus' | 'Label' | 'Facts' | 'Patterns' | 'Models' | 'Scores' | 'Term pairs' | 'Graph',
  ) {
    await this.page
      .getByRole('navigation', { name: 'Screens' })
      .getByRole('button', { name: screen, exact: true })
      .click()
  }

  /** Runs a command as the palette does, by words of its title. */
  async run(title: string) {
    await this.page.keyboard.press('ControlOrMeta+KeyK')
    await this.page.getByRole('combobox', { name: 'Find a command' }).fill(title)
    await this.page.getByRole('option', { name: title }).first().click()
  }

  async setTheme(theme: 'light' | 'dark') {
    await this.call('preferences.set', { theme })
    await this.page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme)
  }

  /** Exports the project through the dialog, and gives the file's text. */
  async export(format: string) {
    const path = join(scratchFolder(), 'exported')
    const dialog = this.page.getByRole('dialog')
    await this.answerSaveDialog(path)
    await this.page.keyboard.press('ControlOrMeta+KeyE')
    await dialog.getByLabel('Format').selectOption(format)
    await dialog.getByRole('button', { name: 'Export…' }).click()
    await dialog.getByRole('button', { name: 'Done' }).click()
    return readFileSync(path, 'utf8')
  }

  /** Ends the app with no chance to tidy up, as a power cut would. */
  async kill() {
    this.#running = false
    const child = this.electron.process()
    const ended = once(child, 'exit')
    child.kill('SIGKILL')
    await ended
  }

  async close() {
    if (!this.#running) return
    this.#running = false
    await this.electron.close()
  }
}
