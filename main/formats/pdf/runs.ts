/** What passes between the reader and the thread in which PDF.js runs. Lengths are in points. */

/** Text that a page shows at one place, in one font. Positions count from the top left corner of the page as it is shown. */
export interface Run {
  readonly text: string
  /** Where its baseline begins. */
  readonly x: number
  readonly y: number
  readonly length: number
  readonly size: number
  /** The quarter turns, clockwise, from text that runs to the right. Undefined for a slant, as of a watermark. */
  readonly turns: number | undefined
  readonly isBold: boolean
}

/** Its runs are in the order in which the file draws them. */
export interface PrintedPage {
  readonly width: number
  readonly height: number
  readonly runs: readonly Run[]
}

export type Request =
  { readonly kind: 'open'; readonly bytes: Uint8Array } | { readonly kind: 'page'; readonly number: number }

export interface Replies {
  open: { readonly pageCount: number; readonly info: Readonly<Record<string, unknown>> }
  page: PrintedPage
}

export type Reply = { readonly value: Replies[keyof Replies] } | { readonly failure: 'locked' | 'damaged' }
