/** A small knowledge base with a planted rule: a drug treats the diseases of its own family. */
import { seededRandom } from '../../shared/random.ts'
import { scratchFile } from './files.ts'

const families = ['lung', 'heart', 'skin', 'bone']
const members = [...'abcdef']

/** A term's family is its name's beginning. */
export const familyOf = (name: string) => families.find((family) => name.startsWith(family))

export function plantedFiles() {
  const random = seededRandom(1)
  const facts = families.flatMap((family) =>
    members.flatMap((drug, row) =>
      members
        .filter((_, column) => (row + column) % 6 !== 0)
        .map((disease) => `${family}pill${drug}\ttreats\t${family}ache${disease}`),
    ),
  )
  // Drugs and diseases have axes of their own, so only a learnt map brings them together.
  const vectors = ['pill', 'ache'].flatMap((kind, side) =>
    families.flatMap((family, axis) =>
      members.map((member) => {
        const values = Array.from(
          { length: 8 },
          (_, column) => Number(column === 4 * side + axis) + 0.1 * random(),
        )
        return `${family}${kind}${member} ${values.join(' ')}`
      }),
    ),
  )
  return {
    triples: scratchFile(
      'kb.tsv',
      [...facts, 'nostrum\ttreats\tlungachea', 'lungpilla\tcauses\tskinachea'].join('\n'),
    ),
    vectors: scratchFile('vectors.txt', vectors.join('\n')),
  }
}
