import { expect, type Page } from '@playwright/test'

/** Fails if a control is cut off by a box that the user cannot scroll. */
export async function expectNothingClipped(page: Page) {
  const clipped = await page.evaluate(() => {
    const axes = [
      ['overflowX', 'left', 'right'],
      ['overflowY', 'top', 'bottom'],
    ] as const

    function isClipped(element: Element, axis: (typeof axes)[number]): boolean {
      const [overflow, start, end] = axis
      const box = element.getBoundingClientRect()
      for (let parent = element.parentElement; parent; parent = parent.parentElement) {
        const rule = getComputedStyle(parent)[overflow]
        if (rule === 'visible') continue
        if (rule === 'auto' || rule === 'scroll') return isClipped(parent, axis)
        const frame = parent.getBoundingClientRect()
        if (box[start] < frame[start] - 1 || box[end] > frame[end] + 1) return true
      }
      return false
    }

    return [...document.querySelectorAll('button, input, select, textarea, h1, h2')]
      .filter((element) => element.checkVisibility() && axes.some((axis) => isClipped(element, axis)))
      .map((element) => element.ariaLabel ?? element.textContent)
  })
  expect(clipped).toEqual([])
}
