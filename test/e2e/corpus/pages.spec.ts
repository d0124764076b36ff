import { rmSync } from 'node:fs'
import { scratchFile } from '../../support/files.ts'
import { article, makePdf } from '../../support/printed.ts'
import { createProject, expect, expectAccessible, test } from '../support/index.ts'

test('a PDF’s page is drawn with its sentence marked, after the file is gone', async ({ app }) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  await createProject(app)
  const path = scratchFile('lives.pdf', makePdf(article))
  await app.call('import.run', { paths: [path] })
  rmSync(path)

  await app.goTo('Corpus')
  await page.getByText('lives.pdf').click()
  await page.getByText('built many bridges').click()
  await page.keyboard.press('KeyV')
  await expect(dialog.getByRole('img', { name: 'Page 1, with the sentence marked' })).toBeVisible()
  await expect(dialog.getByRole('status')).toHaveText('Part of it is on page 2.')
  await page.keyboard.press('ArrowRight')
  await expect(dialog.getByRole('img', { name: 'Page 2, with the sentence marked' })).toBeVisible()

  const inkUnderMarks = await dialog.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    const sheet = canvas.getBoundingClientRect()
    const scale = canvas.width / sheet.width
    return [...document.querySelectorAll('.page-mark')].map((mark) => {
      const { left, top, width, height } = mark.getBoundingClientRect()
      const box = [left - sheet.left, top - sheet.top, width, height].map((length) => length * scale)
      return canvas
        .getContext('2d')!
        .getImageData(box[0]!, box[1]!, box[2]!, box[3]!)
        .data.some((value) => value < 100)
    })
  })
  expect(inkUnderMarks).toEqual([true, true])
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await expect(dialog).toBeHidden()
})
