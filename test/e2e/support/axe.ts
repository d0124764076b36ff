import { expect, type Page } from '@playwright/test'
import axe from 'axe-core'

/** Fails on whatever axe calls serious or critical in the page as it now is, colour contrast included. */
export async function expectAccessible(page: Page) {
  // Evaluated, since the page's policy refuses a script tag.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  const findings = await page.evaluate(async () => {
    const { axe: injected } = window as unknown as { axe: typeof axe }
    const { violations } = await injected.run({ resultTypes: ['violations'] })
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary = '' }) => `${id}: ${html} ${failureSummary}`),
      )
  })
  expect(findings).toEqual([])
}
