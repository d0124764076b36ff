import { join } from 'node:path'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { semevalFile } from '../support/corpus.ts'
import { createProject, expect, expectAccessible, expectNothingClipped, test } from '../support/index.ts'

const verbs = ['wrote', 'founded', 'painted', 'sold', 'built']

test(
  'a run is scored by bag, and episodes are answered here and outside',
  { tag: '@slow' },
  async ({ app }) => {
    const { page } = app
    const dialog = page.getByRole('dialog')
    const result = page.getByRole('region', { name: 'Result' })
    const numbers = Array.from({ length: 240 }, (_, n) => n)
    const records = numbers.map(
      (n) =>
        [
          `<e1>Name${n % 120}</e1> ${verbs[n % 5]} <e2>Thing${n % 120}</e2> in ${n}.`,
          `${verbs[n % 5]}(e1,e2)`,
        ] as const,
    )
    const answers = numbers.map(
      (n) => `${n + 1}\t${verbs[(n + Number(n % 7 === 6)) % 5]}(e1,e2)\t${1 - n / 250}\n`,
    )
    await createProject(app)
    await app.call('import.run', {
      paths: [scratchFile('corpus.txt', semevalFile(...records))],
      split: 'test',
    })
    await app.call('runs.addOutside', { file: scratchFile('rival.txt', answers.join('')) })
    await app.goTo('Scores')

    await page.keyboard.press('9')
    await expect(result).toContainText('Known facts120', { timeout: 60_000 })
    await expect(page.getByRole('table', { name: 'Precision at N' })).toContainText('Too few facts')
    await expectNothingClipped(page)
    await expectAccessible(page)
    const triples = numbers.slice(0, 10).map((n) => `Name${n}\t${verbs[n % 5]}\tThing${n}\n`)
    await app.answerOpenDialog(scratchFile('base.tsv', triples.join('')))
    await page.getByRole('radio', { name: 'A file…' }).click()
    await expect(page.getByText('the 10 facts of base.tsv')).toBeVisible({ timeout: 60_000 })

    await page.keyboard.press('5')
    await page.getByRole('button', { name: 'Episodes…' }).click()
    await dialog.getByLabel('Episodes', { exact: true }).fill('20')
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await expect(result).toContainText('Accuracy', { timeout: 60_000 })

    const episodes = join(scratchFolder(), 'episodes.json')
    await page.keyboard.press('Shift+KeyX')
    await dialog.getByLabel('Episodes', { exact: true }).fill('20')
    await dialog.getByLabel('Answered by').selectOption('')
    await app.answerSaveDialog(episodes)
    await dialog.getByRole('button', { name: 'Write…' }).click()
    await expect(dialog).toContainText('100 answers', { timeout: 60_000 })
    await dialog.getByRole('button', { name: 'Done' }).click()

    await page.getByRole('button', { name: 'Score answers to episodes' }).click()
    await app.answerOpenDialog(episodes)
    await dialog.getByRole('button', { name: 'Choose the episodes…' }).click()
    await expect(dialog).toContainText('episodes.json')
    await app.answerOpenDialog(scratchFile('always-first.json', JSON.stringify(Array(100).fill(0))))
    await dialog.getByRole('button', { name: 'Choose the answers…' }).click()
    await dialog.getByRole('button', { name: 'Score', exact: true }).click()
    await expect(result).toContainText('Accuracy 20.0', { timeout: 60_000 })
    await expectNothingClipped(page)
  },
)
