import { RelataError } from '../../shared/errors.ts'

/** Reads a saved model. Whatever is wrong with its bytes, the remedy is the same. */
export function orDamaged<Loaded>(read: () => Loaded): Loaded {
  try {
    return read()
  } catch {
    throw new RelataError(
      'bad-file',
      'This model is damaged or from a later version of Relata; train it again.',
    )
  }
}
