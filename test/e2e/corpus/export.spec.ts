import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { createProject, expect, expectAccessible, test } from '../support/index.ts'

test('the dialog leads from a purpose to RDF, under a base address that the project keeps', async ({
  app,
}) => {
  const dialog = app.page.getByRole('dialog')
  const out = join(scratchFolder(), 'facts.ttl')
  await createProject(app)
  await app.call('import.run', { paths: [scratchFile('facts.csv', 'head,relation,tail\nAusten,wrote,Emma')] })
  await app.goTo('Facts')
  await app.answerSaveDialog(out)
  await app.page.keyboard.press('ControlOrMeta+KeyE')
  await expect(dialog.getByLabel('Format')).toHaveValue('xlsx')

  await dialog.getByRole('radio', { name: 'Publish linked data' }).check()
  await dialog.getByLabel('Base address').fill('example.org')
  await expect(dialog.getByRole('button', { name: 'Export…' })).toBeDisabled()
  await dialog.getByLabel('Base address').fill('https://example.org/books/')
  await expectAccessible(app.page)
  await dialog.getByRole('button', { name: 'Export…' }).click()
  await dialog.getByRole('button', { name: 'Done' }).click()
  expect(readFileSync(out, 'utf8')).toContain('@prefix name: <https://example.org/books/name/>')
  expect((await app.call('project.current', {}))?.settings.baseAddress).toBe('https://example.org/books/')
})
