import { docredDocument, docredFile, docredResults, lifeFacts } from '../../support/docred.ts'
import { createProject, expect, expectAccessible, expectNothingClipped, test } from '../support/index.ts'

test('a run by document has DocRED’s scores, and is compared by document', async ({ app }) => {
  const { page } = app
  await createProject(app)
  const gold = Array.from({ length: 12 }, (_, n) => docredDocument(n))
  await app.call('import.run', { paths: [docredFile(gold)], split: 'test' })
  for (const documents of [gold, gold.map((_, n) => docredDocument(n, [lifeFacts[0]]))])
    await app.call('runs.addOutside', { file: docredResults(documents) })

  await app.goTo('Scores')
  await page.getByRole('tab', { name: 'Compare' }).click()
  await expect(page.getByText('On 36 test pairs in 12 documents')).toBeVisible()
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText('She works at')
  await page.getByRole('tab', { name: 'Slices' }).click()
  const scores = page.getByRole('table', { name: 'Scores by document' })
  await expect(scores.getByRole('row', { name: /within a sentence/ })).toContainText('100.0')
  // Wilson's interval for none of twelve.
  await expect(scores.getByRole('row', { name: /across sentences/ })).toContainText('0.0–24.2')
  await expectAccessible(page)
  await expectNothingClipped(page)

  await app.call('seal.set', { share: 0.5 })
  await page.getByRole('tab', { name: 'Experiments' }).click()
  await page.getByRole('button', { name: 'Sealed test split' }).click()
  await page.getByRole('button', { name: 'Score…' }).click()
  await expect(page.getByLabel('Run to score')).toHaveValue('2')
})
