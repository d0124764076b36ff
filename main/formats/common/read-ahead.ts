/** A look at the start of a stream, which can then still be read whole. */

/** `isEnough` is asked after each item. Disposing of the result closes the stream. */
export async function readAhead<T>(items: AsyncIterable<T> | Iterable<T>, isEnough: (item: T) => boolean) {
  const stream = (async function* () {
    yield* items
  })()
  const opening: T[] = []
  for (let next = await stream.next(); !next.done; next = await stream.next()) {
    opening.push(next.value)
    if (isEnough(next.value)) break
  }
  async function* readAll() {
    yield* opening
    yield* stream
  }
  async function close() {
    await stream.return()
  }
  return { opening, all: readAll(), [Symbol.asyncDispose]: close }
}
