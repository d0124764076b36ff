/** A page of a PDF, as the window draws it. */

/** In points from the top left corner of the page. */
export interface PageBox {
  readonly left: number
  readonly top: number
  readonly width: number
  readonly height: number
}

export interface PageView {
  /** The lines of the cited text that are on this page. */
  readonly marked: readonly PageBox[]
  /** The lines of sealed passages, which are painted over. */
  readonly sealed: readonly PageBox[]
  /** All the pages that hold some of the cited text. */
  readonly citedPages: readonly number[]
}
