/** A model's or a method's settings schema, as a form and as a check. */
import { z } from 'zod'
import { RelataError } from '../../shared/errors.ts'
import type { SettingField } from '../../shared/views/scores.ts'

interface Configurable<Settings> {
  readonly id: string
  readonly settings: z.ZodType<Settings>
}

export function settingFields({ settings }: Configurable<unknown>): SettingField[] {
  return Object.entries(z.toJSONSchema(settings).properties ?? {}).flatMap(([key, field]) => {
    if (typeof field === 'boolean') return []
    const type = field.type === 'boolean' || field.type === 'string' ? field.type : 'number'
    return [
      {
        key,
        type,
        description: field.description ?? '',
        default: field.default,
        choices: field.enum?.map(String),
        advanced: field.advanced === true,
        file: field.file === true,
      },
    ]
  })
}

/** Values may be strings, as they are on a command line. */
export function parseSettings<Settings>(
  owner: Configurable<Settings>,
  given: Readonly<Record<string, unknown>>,
): Settings {
  const fields = settingFields(owner)
  // What has no use for an encoder is already doing as this asks.
  const asked = Object.entries(given).filter(
    ([key, value]) => key !== 'encoder' || value !== 'none' || fields.some((field) => field.key === key),
  )
  const typed = asked.map(([key, value]) => {
    const field = fields.find((candidate) => candidate.key === key)
    if (field) return [key, typeof value === 'string' ? fromText(value, field.type) : value] as const
    throw new RelataError(
      'bad-input',
      `${owner.id} has no setting "${key}"; it has ${fields.map(({ key }) => key).join(', ')}.`,
    )
  })
  return owner.settings.parse(Object.fromEntries(typed))
}

function fromText(text: string, type: SettingField['type']): unknown {
  if (type === 'number') return z.coerce.number().safeParse(text || undefined).data ?? text
  return type === 'boolean' ? (z.stringbool().safeParse(text).data ?? text) : text
}
