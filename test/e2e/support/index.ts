import { test as base, expect } from '@playwright/test'
import { App, type LaunchOptions } from './app.ts'

export { expectAccessible } from './axe.ts'
export { expectNothingClipped } from './fit.ts'
export { createProject, labelScreen } from './label.ts'
export { App, expect, type LaunchOptions }

interface Fixtures {
  /** Starts an app. Each is closed when the test ends, and fails it if its page threw. */
  launch: (options?: LaunchOptions) => Promise<App>
  /** Closes an app, unless it was killed, and starts it again with the same home and the given project. */
  relaunch: (app: App, project?: string) => Promise<App>
  /** An app on its Start screen. */
  app: App
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  launch: async ({}, use) => {
    const apps: App[] = []
    await use(async (options) => {
      const app = await App.launch(options)
      apps.push(app)
      // With no GPU, drawing a progress bar's sweep takes much of a core.
      await app.page.emulateMedia({ reducedMotion: 'reduce' })
      return app
    })
    for (const app of apps) await app.close()
    expect(apps.flatMap(({ errors }) => errors)).toEqual([])
  },
  relaunch: ({ launch }, use) =>
    use(async (app, project) => {
      await app.close()
      return launch({ home: app.home, project })
    }),
  app: async ({ launch }, use) => use(await launch()),
})
