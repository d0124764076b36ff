import { expect } from '@playwright/test'
import { join } from 'node:path'
import type { PairView } from '../../../shared/views/labelling.ts'
import type { App } from './app.ts'

/** Makes a project in the app's home and opens it, without the dialog. */
export async function createProject(app: App, name = 'study') {
  const path = join(app.home, `${name}.relata`)
  await app.call('project.create', { path })
  return path
}

/** The Label screen, as a user at the keyboard meets it. */
export function labelScreen(app: App) {
  const { page } = app
  const sentence = page.locator('[data-pair-id]')
  const f1 = page.locator('[data-train-pairs]')
  const pairId = async () => Number(await sentence.getAttribute('data-pair-id'))

  async function stored(id: number): Promise<PairView> {
    const pair = await app.call('label.pair', { pairId: id })
    if (!pair) throw new Error(`There is no pair ${id}.`)
    return pair
  }

  return {
    sentence,
    advice: page.getByRole('region', { name: 'Advice' }),
    f1,
    trainPairs: async () => Number(await f1.getAttribute('data-train-pairs')),
    pairId,
    stored,
    shows: (id: number) => expect(sentence).toHaveAttribute('data-pair-id', String(id)),

    /** Presses a key that moves on, waits for the next pair, and gives the last one as it is now stored. */
    async press(key: string) {
      const id = await pairId()
      await page.keyboard.press(key)
      await page.waitForFunction((id) => !document.querySelector(`[data-pair-id="${id}"]`), id)
      return stored(id)
    },

    /** Presses keys all in one instant, before the app can have answered the first. */
    burst: (codes: readonly string[]) =>
      page.evaluate((codes) => {
        for (const code of codes)
          document.body.dispatchEvent(new KeyboardEvent('keydown', { code, bubbles: true }))
      }, codes),

    /** Picks the first queue that the typed words offer. */
    async chooseQueue(words: string) {
      await page.keyboard.press('Comma')
      await page.getByRole('dialog').getByRole('combobox').fill(words)
      await expect(page.getByRole('option', { selected: true })).toContainText(words, { ignoreCase: true })
      await page.keyboard.press('Enter')
    },
  }
}
