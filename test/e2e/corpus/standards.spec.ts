import { scratchFile } from '../../support/files.ts'
import { annotatedXmi, chemprotTables, richBioc } from '../../support/standards.ts'
import { makeZip } from '../../support/zip.ts'
import { createProject, expect, test } from '../support/index.ts'

test('an INCEpTION archive, BioC and ChemProt come in by one drop', { tag: '@slow' }, async ({ app }) => {
  const archive = makeZip({
    'annotation/note.txt/anna.zip': makeZip({ 'anna.xmi': annotatedXmi('founded') }),
    'curation/note.txt/CURATION_USER.xmi': annotatedXmi('works_for'),
  })
  const tables = Object.entries(chemprotTables).map(([name, rows]) => scratchFile(name, rows))
  await createProject(app)
  await app.goTo('Corpus')
  await app.page.getByRole('heading', { name: 'Bring your text' }).waitFor()
  await app.drop(scratchFile('project.zip', archive), scratchFile('tea.xml', richBioc), ...tables)

  const dialog = app.page.getByRole('dialog')
  await expect(dialog.getByRole('img', { name: 'Mara, works_for, Kitewell' })).toBeVisible()
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(dialog.getByRole('heading', { name: 'Imported' })).toBeVisible({ timeout: 60_000 })
  const names = (await app.call('relations.list', {})).map(({ name }) => name)
  expect(names.sort()).toEqual(['Association', 'INHIBITOR', 'founded', 'harms', 'works_for'])
})
