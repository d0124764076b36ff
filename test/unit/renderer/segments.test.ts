import fc from 'fast-check'
import { expect, it } from 'vitest'
import { segments } from '../../../renderer/widgets/segments.ts'

const length = 20
const spans = fc.array(
  fc.tuple(fc.nat(length), fc.nat(length)).map(([a, b]) => ({ start: Math.min(a, b), end: Math.max(a, b) })),
)

it('gives each character once, with exactly the layers that cover it', () =>
  fc.assert(
    fc.property(fc.record({ first: spans, second: spans }), (layers) => {
      const drawn = segments(length, layers).flatMap(({ start, end, layers }) =>
        Array(end - start).fill(layers),
      )
      const covering = Array.from({ length }, (_, at) =>
        (['first', 'second'] as const).filter((name) =>
          layers[name].some(({ start, end }) => start <= at && at < end),
        ),
      )
      expect(drawn).toEqual(covering)
    }),
  ))
