import { noEncoder } from '../../../shared/encoders.ts'
import { RelataError } from '../../../shared/errors.ts'
import { Encoder } from '../encoder/encoder.ts'

/** For `vectors=encoder`, which cannot do without one. */
export function encoderForVectors(name: string): Encoder {
  if (name !== noEncoder) return new Encoder(name)
  throw new RelataError(
    'bad-input',
    'Vectors from the encoder need an encoder: name one in the setting "encoder".',
  )
}
