import { plantedFiles } from '../../support/terms.ts'
import { expect, expectAccessible, test } from '../support/index.ts'

test('a knowledge base is loaded, scored, mapped and asked, and its new pairs reach Facts', async ({
  app,
}) => {
  const { page } = app
  const { keyboard } = page
  const { triples, vectors } = plantedFiles()
  await app.call('project.create', { path: `${triples}.relata` })
  await page.getByRole('button', { name: 'Term pairs' }).click()
  await app.answerOpenDialog(triples)
  await page.getByRole('button', { name: 'Load a knowledge base…' }).click()

  await page.getByRole('button', { name: 'Find new pairs' }).click()
  await expect(page.getByRole('grid', { name: 'New pairs' }).getByRole('row')).toHaveCount(21)

  await keyboard.press('Digit3')
  await keyboard.press('m')
  await expect(page.getByRole('option', { name: /LSA.*has no text/ })).toBeDisabled()
  await page.getByRole('combobox', { name: 'Vectors' }).selectOption('A file…')
  await page.getByRole('combobox', { name: 'Method' }).selectOption('joint')
  await page.getByRole('textbox', { name: /^Vectors/ }).fill(vectors)
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Use them' }).click()
  await page.getByRole('button', { name: 'Score this method' }).click()
  await expect(page.getByRole('row', { name: /^Joint space vectors.txt \d/ })).toBeVisible()
  await expect(page.getByText('Left out 1 term with no vector')).toBeVisible()
  await expectAccessible(page)

  await keyboard.press('Digit2')
  await keyboard.press('ControlOrMeta+Enter')
  await expect(page.getByRole('img', { name: /^48 of 48 terms/ })).toBeVisible()
  for (const key of ['c', 'Equal', 'Equal']) await keyboard.press(key)
  await expect(page.getByRole('img', { name: /^[12]?\d of 48 terms/ })).toBeVisible()

  await keyboard.press('Slash')
  await keyboard.type('nostrum')
  await expect(page.getByText('“nostrum” was left out')).toBeVisible()
  await page.getByPlaceholder('A head or a tail').fill('skinacheb')
  await expect(page.getByRole('option').first()).toContainText('skinacheb')
  await keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: /What.*treats.*skinacheb/ })).toBeVisible()
  await expect(page.getByRole('grid', { name: 'Answers' }).getByRole('row').nth(1)).toContainText('skinpill')
  await expect(page.getByRole('region', { name: 'Neighbours after' })).toContainText('skin')
  await expectAccessible(page)
  await keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: /skinpill.*treats.*what/ })).toBeVisible()

  await keyboard.press('Digit1')
  await expect(page.getByRole('button', { name: 'Send 20 pairs to Facts' })).toBeEnabled()
  await expectAccessible(page)
  await keyboard.press('p')
  await page.getByRole('button', { name: 'Review' }).click()
  await expect(page.getByText('Proposed on Term pairs (Joint space)')).toBeVisible()
  await expect(
    page.getByRole('region', { name: 'Its nearest known facts' }).getByRole('listitem'),
  ).toHaveCount(3)
  await page.getByRole('button', { name: /^Accept\b/ }).click()
  await keyboard.press('ControlOrMeta+Digit7')
  await expect(page.getByText('The facts have changed')).toBeVisible()
})
