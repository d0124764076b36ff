import { join } from 'node:path'
import { scratchFile } from '../../support/files.ts'
import { createProject, expect, expectAccessible, labelScreen, test, type App } from '../support/index.ts'

/** Each verb is a relation, whose key is its place here. */
const verbs = ['wrote', 'founded']
const corpus = Array.from({ length: 24 }, (_, n) => {
  const verb = verbs[n % 2]
  return `${n + 1}\t"<e1>Person${n}</e1> ${verb} <e2>Thing${n}</e2>."\n${verb}(e1,e2)\nComment:\n\n`
})
const verbOf = ({ text }: { text: string }) => text.split(' ')[1]!

async function runCommand({ page }: App, title: string) {
  await page.keyboard.press('ControlOrMeta+KeyK')
  await page.getByRole('dialog').getByRole('combobox').fill(title)
  await expect(page.getByRole('option', { selected: true })).toContainText(title)
  await page.keyboard.press('Enter')
}

test('a share goes out and comes back, its disagreements are settled by key, and a run finds facts', async ({
  app,
}) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  const desk = labelScreen(app)
  const project = await createProject(app)
  await app.call('import.run', { paths: [scratchFile('corpus.txt', corpus.join(''))], annotator: 'first' })

  const share = join(app.home, 'share.relata')
  await app.answerSaveDialog(share)
  await app.goTo('Scores')
  await page.keyboard.press('Digit7')
  await page.getByRole('button', { name: 'Hand out a share…' }).click()
  await dialog.getByLabel('Annotator').fill('second')
  for (const field of ['How many', 'Overlap']) await dialog.getByLabel(field).fill('6')
  await page.keyboard.press('Enter')
  await expect(dialog).toContainText('6 pairs for second, with an overlap of 6')
  await page.keyboard.press('Enter')

  // The second annotator gets the first two pairs backwards.
  await app.drop(share)
  await expect(page.getByRole('region', { name: 'Share for second' })).toBeVisible()
  await expect(desk.advice).toHaveText(/^Your own judgement\.[^:]*$/)
  for (let turn = 0; turn < 6; turn++) {
    const digit = verbs.indexOf(verbOf(await desk.stored(await desk.pairId()))) + 1
    await desk.press(`${turn < 2 ? 'Shift+' : ''}Digit${digit}`)
  }
  await expect(page.getByText('You have reached the end of the share')).toBeVisible()

  await app.drop(project)
  await expect(page).toHaveTitle(/^study/)
  await app.answerOpenDialog(share)
  await runCommand(app, 'Merge a share')
  await expect(dialog).toContainText('Merged the labels of second: 6 added.')
  await page.keyboard.press('Enter')
  const headline = page.getByRole('region', { name: 'Agreement' })
  await expect(headline).toContainText('4 of 6 pairs')
  await expectAccessible(page)
  await headline.getByRole('button', { name: 'Settle 2 disagreements' }).click()
  await expect(desk.advice).toContainText('Labelled by second')
  const sided = await desk.press('Alt+Digit1')
  expect(sided.mine).toEqual([{ relation: verbOf(sided), reversed: false }])
  await desk.press('Digit0')
  await expect(page.getByText('There are no more disagreements to settle.')).toBeVisible()

  await app.call('import.run', {
    paths: [scratchFile('new.txt', '25\t"<e1>Person24</e1> wrote <e2>Thing24</e2>."\n')],
  })
  await app.call('runs.train', { model: 'live' })
  await runCommand(app, 'Apply a run')
  await dialog.getByRole('button', { name: 'Apply', exact: true }).click()
  await expect(dialog).toContainText(/Run 1 read 1 pair.*passed over 24 labelled pairs/)
  await page.keyboard.press('Enter')
  const fact = page.getByRole('region', { name: 'Selected fact' })
  await expect(fact).toContainText('Found by a run')
  await expect(fact).toContainText('run 1 (live')
  await page.keyboard.press('KeyA')
  await expect(page.getByRole('tab', { name: /^Pending/ })).toHaveText('Pending0')
})
