/** The fields that may hold the records' texts. */
import type { Roles } from '../../../../shared/mapping.ts'
import { mostly } from '../../tables/contents.ts'
import { readBody, type Body } from '../body.ts'
import { isSecondView } from '../fields.ts'
import { isNamed, suggests } from '../hints.ts'
import { getLists, select } from '../paths.ts'
import { isTag } from '../tags.ts'
import type { Sample } from './sample.ts'

export interface TextGuess {
  readonly roles: Roles
  readonly bodies: readonly Body[]
  /** Breaks a tie between texts that the annotations fit equally well. */
  readonly bonus: number
}

const textsTried = 4

/** The longest fields of words, the likeliest first. */
export function guessTexts({ records, fields }: Sample): TextGuess[] {
  const measured = fields.flatMap((path) => {
    if (isSecondView(path, fields)) return []
    const found = records.map((record) => select(record, path).map(({ value }) => value))
    const words = found.flat().filter((value) => typeof value === 'string')
    const isFilled = mostly(found, (values) =>
      values.some((value) => typeof value === 'string' && /\p{L}/u.test(value)),
    )
    if (
      !isFilled ||
      path.endsWith('#') ||
      mostly(words, (word) => isTag(word.split(' ', 1).join()) && word.split(' ').every(isTag))
    )
      return []
    const [length, isHinted] = [words.join(' ').length, isNamed(path, 'text')]
    // A list of mentions has words too, so the names of the lists count against it.
    const isPart = getLists(path).length > 0 && (suggests(path, 'mentions') || suggests(path, 'relations'))
    const variety = Math.min(1, (3 * new Set(words).size) / words.length)
    return [{ path, isHinted, weight: length * variety * (isHinted ? 2 : 1) * (isPart ? 0.3 : 1) }]
  })
  const likeliest = measured.sort((a, b) => b.weight - a.weight).slice(0, textsTried)
  const guess = (roles: Roles, bonus: number) => ({
    roles,
    bonus,
    bodies: records.map((record) => readBody(record, roles)),
  })
  const single = likeliest
    .filter(({ weight }) => weight >= 0.15 * (likeliest[0]?.weight ?? 0))
    .flatMap(({ path, isHinted }, rank) => {
      const isWhole = getLists(path).length === 0
      const bonus = 0.02 * Number(isHinted) + 0.01 * Number(isWhole) - 0.002 * rank
      const tagged = isWhole ? [guess({ taggedText: path }, bonus)] : []
      return [
        guess({ text: path }, bonus),
        ...tagged.filter(({ bodies }) => mostly(bodies, (body) => body.tagged.length > 0)),
      ]
    })
  // Offsets may run over a title, a space and the text, as in PubTator.
  const [longest] = likeliest
  const title = fields[fields.indexOf(longest?.path ?? '') - 1]
  const mayJoin =
    longest &&
    title !== undefined &&
    likeliest.some(({ path }) => path === title) &&
    [title, longest.path].every((path) => getLists(path).length === 0)
  return mayJoin ? [...single, guess({ title, text: longest.path }, -0.05)] : single
}
