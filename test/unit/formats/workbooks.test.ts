import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { scratchFile } from '../../support/files.ts'
import { readReported, tableCase } from '../../support/tables.ts'

/** A workbook whose sheets are called A, B and so on. */
function workbookOf(...sheets: string[]): string {
  const list = (write: (name: string) => string) => sheets.map((_, at) => write('ABC'[at])).join('')
  const parts = {
    'xl/workbook.xml': `<workbook><sheets>${list((name) => `<sheet name="${name}" r:id="${name}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${list((name) => `<Relationship Id="${name}" Type="x/worksheet" Target="${name}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      sheets.map((sheet, at) => [`xl/${'ABC'[at]}.xml`, `<worksheet>${sheet}</worksheet>`]),
    ),
  }
  const entries = Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)] as const)
  return scratchFile('a.xlsx', Buffer.from(zipSync(Object.fromEntries(entries))))
}

const row = (cells: string[], attributes = '') =>
  `<row ${attributes}>${cells.map((cell) => (cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`)).join('')}</row>`

test('a hidden sheet stays out, and sheets named train and test give the split', async () => {
  const { statements, documents, passedOver } = await readReported(tableCase('sheets.xlsx'))
  expect(statements).toEqual(['Ann | met | Bob', 'Cy | met | Dan'])
  expect(documents.map(({ split }) => split)).toEqual(['train', 'test'])
  expect(passedOver).toEqual({ 'rows of the hidden sheet "old draft"': 2 })
})

test('cells are read as they are shown, and an error is no name', async () => {
  const { facts, problems } = await readReported(tableCase('cells.xlsx'))
  expect(facts.map(({ tail }) => tail.name)).toEqual([
    '1915-12-10 0:00:00',
    '7%',
    '02134',
    '09:30',
    '0.3',
    '1900-01-15 0:00:00',
    '2020-05-17 13:45:10',
  ])
  expect(problems.map(({ line }) => line)).toEqual([9])
})

const sheetData = `<sheetData>${[
  row(['text', 'head', 'tail', 'label']),
  row(['Ann met Bo &amp; Cy.', 'Ann', 'Bo', '<c t="str"><f>LOWER("MET")</f><v>met</v></c>']),
  row(['<c/>', 'Ann', 'Cy', '<c><f>D2</f><v/></c>']),
  row(['Di met Ed.', 'Di', 'Ed', 'met'], 'hidden="1"'),
].join('')}</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>`

test('a merged cell belongs to each of its rows, a formula gives its result, and hidden rows stay out', async () => {
  const { statements, passedOver } = await readReported(workbookOf(sheetData))
  expect(statements).toEqual(['Ann | met | Bo', 'Ann | ? | Cy'])
  expect(passedOver).toEqual({
    'hidden rows of the sheet "A"': 1,
    'formulas that were saved without a result': 1,
  })
})

test('rows that a filter hides are read', async () => {
  const { statements } = await readReported(
    workbookOf(`${sheetData}<autoFilter><filterColumn colId="1"/></autoFilter>`),
  )
  expect(statements).toContain('Di | met | Ed')
})

test('a sheet for each annotator labels the same pairs, and a legend stays out', async () => {
  const sheetOf = (...rows: string[]) =>
    `<sheetData>${rows.map((cells) => row(cells.split(','))).join('')}</sheetData>`
  const header = 'text,head,tail,relation,annotator'
  const { documents, passedOver } = await readReported(
    workbookOf(
      sheetOf(header, 'Ann met Bo.,Ann,Bo,met,first'),
      sheetOf(header, 'Ann met Bo.,Ann,Bo,knows,second'),
      sheetOf('Relation,Description', 'met,The two came together in one place.'),
    ),
  )
  expect(documents.map(({ pairs }) => pairs[0].labels.map(({ annotator }) => annotator))).toEqual([
    ['first', 'second'],
  ])
  expect(passedOver).toEqual({ 'rows of the sheet "C"': 2 })
})
