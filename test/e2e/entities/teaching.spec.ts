import { scratchFile } from '../../support/files.ts'
import { findMaterialMentions, materialsFolder, materialTypes } from '../../support/materials.ts'
import { createProject, expect, expectAccessible, labelScreen, test } from '../support/index.ts'
import { entitiesQueue, listKeys } from '../support/sentences.ts'

test('from bare text to taught types and their pairs, by keys', async ({ app }) => {
  const { page } = app
  const { keyboard } = page
  const queue = entitiesQueue(app)
  const pairs = labelScreen(app)
  await createProject(app)
  await app.call('import.run', { paths: [materialsFolder()] })
  await page.getByRole('button', { name: 'Name your entity types…' }).click()
  await page.getByLabel('Types', { exact: true }).fill(materialTypes.join(', '))
  await keyboard.press('Enter')
  await queue.text.waitFor()
  await app.call('relations.add', { name: 'made of', headTypes: ['Product'], tailTypes: ['Material'] })

  // Undo takes back an edit first, and then a check, whose marks stay on screen.
  const first = await queue.read()
  const wanted = findMaterialMentions(first.text)
  for (const key of [...listKeys(first, wanted, materialTypes), 'KeyA', 'Digit1', 'ControlOrMeta+KeyZ'])
    await keyboard.press(key)
  await expect(queue.text.locator('mark')).toHaveCount(2)
  await expectAccessible(page)
  await queue.leave(first, ['Enter'])
  await keyboard.press('ControlOrMeta+KeyZ')
  await expect
    .poll(queue.read)
    .toMatchObject({ sentenceId: first.sentenceId, checked: false, mentions: wanted })

  // Every sentence has its mentions in the same places, so the keys can be typed far ahead: through four sentences, a
  // test sentence and its pair.
  const sentence = ['Shift+Backspace', 'KeyD', 'Digit1', 'KeyH', 'Digit2', 'Enter']
  for (const key of [...Array.from({ length: 5 }, () => sentence).flat(), 'Digit1', ...sentence])
    await keyboard.press(key)
  await expect.poll(() => app.call('checks.counts', {})).toEqual({ training: 5, test: 1, skipped: 0 })
  expect(await app.call('relations.list', {})).toMatchObject([{ labels: 1 }])
  await keyboard.press('ArrowLeft')
  await expect(pairs.advice).toContainText('You have checked this sentence')
  const checked = await queue.read()
  expect(checked.mentions).toEqual(findMaterialMentions(checked.text))

  await keyboard.press('Backquote')
  await pairs.sentence.waitFor()
  await expect
    .poll(() => app.call('types.list', {}))
    .toMatchObject([
      { name: 'Product', mentions: 40 },
      { name: 'Material', mentions: 40 },
    ])
  await expect(page.getByRole('region', { name: 'Sentence' })).toContainText('Material')
})

test('a pair shows what its pronoun stands for, and both its sentences', async ({ app }) => {
  const { page } = app
  await createProject(app)
  await app.call('extractor.configure', { reach: 2 })
  await app.call('relations.add', { name: 'lived in', headTypes: ['Person'], tailTypes: ['Place'] })
  const text =
    'Marie Curie was a chemist. She was born in Warsaw. The winters were long. Henri Becquerel worked in Paris.'
  await app.call('import.run', { paths: [scratchFile('lives.txt', text)] })
  const pairs = labelScreen(app)
  const region = page.getByRole('region', { name: 'Sentence' })
  await pairs.sentence.waitFor()
  const seen: string[] = []
  while ((await app.call('label.next', { queue: { kind: 'smart' } })).pair) {
    seen.push(await region.innerText())
    await pairs.press('Digit0')
  }
  expect(seen).toContainEqual(expect.stringContaining('She → Marie Curie'))
  expect(seen).toContainEqual(expect.stringMatching(/Warsaw\.\s+… 1 sentence between …\s+Henri/))
})

test('an answer to a proposed term is taken back in its dialog', async ({ app }) => {
  const { page } = app
  const drugs = ['aspirin', 'codeine', 'insulin', 'morphine', 'quinine', 'heparin', 'lithium', 'penicillin']
  await createProject(app)
  const text = drugs
    .map((drug) => `The nurse gave ${drug} to the patient. She took ${drug} daily.`)
    .join('\n\n')
  await app.call('import.run', { paths: [scratchFile('notes.txt', text)], split: 'train' })
  await app.call('mentions.find', { kind: 'terms', terms: drugs.slice(0, 5), matchCase: false, type: 'Drug' })
  await app.goTo('Label')
  await app.run('Switch between entities and pairs')
  await entitiesQueue(app).text.waitFor()
  await page.keyboard.press('Backslash')
  const term = page.locator('[data-term]')
  const first = (await term.getAttribute('data-term'))!
  const lastStep = async () => (await app.call('history.state', {})).undo?.title
  await page.keyboard.press('Enter')
  await expect.poll(lastStep).toBe(`accept ${first}`)
  await page.keyboard.press('ControlOrMeta+KeyZ')
  await expect.poll(lastStep).toBe('find mentions')
  await expect(term).toHaveAttribute('data-term', first)
  await expect(page.getByRole('dialog')).toContainText('0 terms accepted')
})
