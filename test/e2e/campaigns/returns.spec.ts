import { join } from 'node:path'
import { scratchFile } from '../../support/files.ts'
import { createProject, expect, expectAccessible, labelScreen, test } from '../support/index.ts'

const sentences = [
  '<e1>Ada Lovelace</e1> wrote <e2>the Notes</e2> in London.',
  '<e1>It</e1> was founded by <e2>Robert Owen</e2>.',
]
const labelled = (...labels: string[]) =>
  scratchFile(
    'corpus.txt',
    labels.map((label, n) => `${n + 1}\t"${sentences[n]}"\n${label}\nComment:\n\n`).join(''),
  )

test(
  'flags and fixes come back and are answered by key, and Enter takes only a majority',
  { tag: '@slow' },
  async ({ app }) => {
    const { page } = app
    const dialog = page.getByRole('dialog')
    const desk = labelScreen(app)
    const project = await createProject(app)
    await app.call('import.run', { paths: [labelled('wrote(e1,e2)', 'founded(e2,e1)')], annotator: 'Ann' })
    await app.call('import.run', { paths: [labelled('Other', 'founded(e1,e2)')], annotator: 'Ben' })
    const path = join(app.home, 'share.relata')
    await app.call('shares.handOut', { path, annotator: 'Cy', pairs: 2, overlap: 2 })

    await app.call('project.open', { path })
    for (const pairId of [1, 2]) {
      const { text, first, second, sentenceId } = await desk.stored(pairId)
      if (text.startsWith('It')) {
        await app.call('mentions.reject', { mentionId: first.mentionId })
        continue
      }
      await app.call('label.save', {
        pairId,
        relationClasses: [{ relation: 'wrote', reversed: false }],
        origin: 'typed',
      })
      await app.call('label.mark', { pairId, unsure: true, note: 'Or only translated?' })
      await app.call('mentions.update', { mentionId: second.mentionId, moveStart: 4 })
      await app.call('mentions.add', { sentenceId, span: { start: 32, end: 38 }, type: 'Place' })
    }
    await app.call('project.open', { path: project })
    await expect(page).toHaveTitle(/^study/)
    await app.answerOpenDialog(path)
    await app.run('Merge a share')
    await expect(dialog.getByRole('list', { name: 'Flags' })).toContainText('Or only translated?')
    await dialog.getByRole('button', { name: 'Review' }).click()
    await expect(dialog).toContainText('Change “the Notes” to “Notes”.')
    await expectAccessible(page)
    for (const key of ['Enter', 'Backspace', 'ControlOrMeta+KeyZ', 'Enter', 'Backspace'])
      await page.keyboard.press(key)
    await expect(dialog).toContainText('No fix is left to review.')
    await page.keyboard.press('Escape')
    expect((await desk.stored(1)).second.text).toBe('Notes')

    await app.run('Settle disagreements')
    await expect(desk.advice).toHaveText(/^.{0,12}Labelled by Ann.*Flagged by Cy.*2 of 3 say/)
    expect((await desk.press('Enter')).mine).toEqual([{ relation: 'wrote', reversed: false }])
    await expect(desk.advice).toContainText('A tie.')
    await page.keyboard.press('Enter')
    await expect(desk.advice).toContainText('The annotators are tied')
    expect((await desk.stored(2)).mine).toEqual([])
  },
)

test('a share of sentences is checked blind, measured and settled', { tag: '@slow' }, async ({ app }) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  const project = await createProject(app)
  await app.call('import.run', {
    paths: [scratchFile('notes.txt', 'Aspirin eased the high fever.\n\nQuinine cured the high fever.')],
  })
  await expect.poll(async () => (await app.call('corpus.summary', {})).unanalysed).toBe(0)
  await app.call('types.add', { types: [{ name: 'Drug' }, { name: 'Illness', guideline: 'Any illness.' }] })

  const path = join(app.home, 'share.relata')
  await app.answerSaveDialog(path)
  await app.run('Hand out a share')
  await dialog.getByLabel('Annotator').fill('Ann')
  await dialog.getByLabel('Task').selectOption('sentences')
  for (const field of ['How many', 'Overlap']) await dialog.getByLabel(field).fill('2')
  await page.keyboard.press('Enter')
  await expect(dialog).toContainText('2 sentences for Ann')
  await page.keyboard.press('Enter')
  for (let turn = 0; turn < 2; turn++) {
    const { sentenceId, text } = (await app.call('checks.next', {}))!
    const mentions = [
      { start: 0, end: 7, type: 'Drug' },
      { start: text.indexOf('high'), end: text.length - 1, type: 'Illness' },
    ]
    await app.call('checks.save', { sentenceId, mentions })
  }

  await app.drop(path)
  await expect(page.getByRole('region', { name: 'Share for Ann' })).toBeVisible()
  await expect(labelScreen(app).advice).toContainText('Your own judgement.')
  await expect(page.getByText('Any illness.')).toBeVisible()
  for (const key of ['a', '1', 'e', '2']) await page.keyboard.press(key)
  for (const key of ['Enter', 'a', '1', 'd', 'e', '2', 'Enter']) await page.keyboard.press(key)
  await expect(page.getByText('You have reached the end of the share')).toBeVisible()

  await app.drop(project)
  await expect(page).toHaveTitle(/^study/)
  await app.answerOpenDialog(path)
  await app.run('Merge a share')
  await expect(dialog).toContainText('Merged the checked sentences of Ann: 2 added.')
  await page.keyboard.press('Enter')
  const headline = page.getByRole('region', { name: 'Agreement on spans' })
  await expect(headline).toContainText('75.0')
  await headline.getByRole('button', { name: 'Settle 1 sentence' }).click()
  await expect(dialog).toContainText('1 of 1')
  await page.keyboard.press('Digit1')
  await expect(dialog.getByRole('button', { pressed: true })).toContainText('high fever')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(dialog).toContainText('Settled a sentence with 2 mentions.')
})
