/** The part of `window.relata` that scales the page. It needs no call to the main process. */
export interface Zoom {
  setZoom(factor: number): void
}
