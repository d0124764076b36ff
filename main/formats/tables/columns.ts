/** The roles that a table's columns can have, and the names by which a header gives them. */
import { columnRoles, type ColumnRole, type Roles } from '../../../shared/mapping.ts'

/** The roles that a user can map, and those that only a header gives. */
export type Role = ColumnRole | 'confidence' | 'reason'
export type Columns = Partial<Record<Role, number>>
/** The user's choices. `null` leaves a role out. */
export type ColumnChoices = Partial<Record<Role, number | null>>
export type Cells = readonly string[]
/** A row's trimmed cell for a role; empty where it has no value, or the table has no such column. */
export type Cell = (role: Role) => string

export const ends = ['head', 'tail'] as const
export type End = (typeof ends)[number]

const words = (list: string) => list.split(/\s+/)
const numbered = (number: string, letter: string) => [
  ...words(
    'entity ent arg argument term mention node concept word span entität entité entidad entità 实体',
  ).map((stem) => stem + number),
  ...words('entity term node').map((stem) => stem + letter),
]
const heads = [
  ...words('head subject subj e1'),
  ...numbered('1', 'a'),
  ...words('headentity subjectentity sourceentity firstentity sub h source src from'),
  ...words('subjekt sujet sujeto soggetto sujeito origen entidadorigen 头实体 主体'),
]
const tails = [
  ...words('tail object obj e2'),
  ...numbered('2', 'b'),
  ...words('tailentity objectentity targetentity secondentity t target tgt dst to'),
  ...words('objekt objet objeto oggetto destino entidaddestino 尾实体 客体'),
]
const suffixed = (stems: string[], suffixes: string) =>
  stems.flatMap((stem) => words(suffixes).map((suffix) => stem + suffix))
const names = (stems: string[]) =>
  stems.flatMap((stem) => [stem, ...suffixed([stem], 'text name mention word')])
const starts = 'start begin startoffset startidx startindex startchar charstart startpos offset span'
const stops = 'end stop endoffset endidx endindex endchar charend endpos'

/** As `plainName` gives them, the likeliest first. */
const synonyms: Readonly<Record<Role, readonly string[]>> = {
  id: words('id pairid sentenceid rowid uid'),
  text: words(
    'text sentence sentencetext sentences sent context content passage body abstract satz texte texto testo frase 文本 句子',
  ),
  head: names(heads),
  tail: names(tails),
  relation: words(
    `relation relationtype relationname relationlabel relationship relationshiptype reltype predicate label rel
    relations labels goldlabel property class r beziehung prädikat prédicat relación predicado relazione relação 关系`,
  ),
  headStart: [...suffixed(heads, starts), ...words('start1 begin1 starthead starte1')],
  headEnd: [...suffixed(heads, stops), ...words('end1 endhead ende1')],
  tailStart: [...suffixed(tails, starts), ...words('start2 begin2 starttail starte2')],
  tailEnd: [...suffixed(tails, stops), ...words('end2 endtail ende2')],
  headType: [...suffixed(heads, 'type'), 'type1'],
  tailType: [...suffixed(tails, 'type'), 'type2'],
  headId: suffixed(heads, 'id'),
  tailId: suffixed(tails, 'id'),
  holds: [],
  direction: ['direction'],
  annotator: words('annotator labeller labeler rater coder'),
  split: words('split partition'),
  status: ['status'],
  confidence: ['confidence'],
  reason: ['reason'],
}

/** Any row may be tried as the header, and a cell may hold a whole article. */
const longestName = 300

/** In lower case, and without punctuation or a remark in brackets. */
export const plainName = (name: string): string =>
  name
    .slice(0, longestName)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\p{N}]/gu, '')

/** `fits` may turn a column down for what it holds, and the role then goes to its next name. */
export function columnsNamed(
  header: Cells,
  fits: (role: Role, column: number) => boolean = () => true,
): Columns {
  const positions = new Map(header.map((name, column) => [plainName(name), column] as const).reverse())
  const found = Object.entries(synonyms).flatMap(([role, spellings]) => {
    const column = spellings
      .map((spelling) => positions.get(spelling))
      .find((column) => column !== undefined && fits(role as Role, column))
    return column === undefined ? [] : [[role, column] as const]
  })
  const columns: Columns = Object.fromEntries(found)
  // Without a tail, a "source" or a "subject" is a text's provenance or topic.
  const hasTail = columns.tail !== undefined || columns.tailStart !== undefined
  return hasTail || /head|1/.test(plainName(header[columns.head ?? -1] ?? ''))
    ? columns
    : without(columns, (role) => role === 'head')
}

/** Whether columns give texts, or the two ends of facts. */
export const isUsable = ({ text, head, tail }: Columns): boolean =>
  text !== undefined || (head !== undefined && tail !== undefined)

export function without(columns: Columns, drop: (role: Role, column: number) => boolean): Columns {
  return Object.fromEntries(Object.entries(columns).filter(([role, column]) => !drop(role as Role, column)))
}

export const describeColumn = (header: Cells | undefined, column: number): string =>
  header?.[column]?.trim() ? `the column "${header[column].trim().slice(0, 40)}"` : `column ${column + 1}`

/** The names by which a mapping knows the columns. One without a header of its own is named by its number. */
export const nameColumns = ({ header, width }: { header?: Cells; width: number }): string[] =>
  Array.from({ length: width }, (_, column) => {
    const name = header?.[column]?.trim()
    return name && header?.findIndex((other) => other.trim() === name) === column
      ? name
      : `Column ${column + 1}`
  })

export const toRoles = (columns: Columns, names: Cells): Roles =>
  Object.fromEntries(
    columnRoles.flatMap((role) =>
      names.filter((_, column) => column === columns[role]).map((name) => [role, name]),
    ),
  )

/** `others` is the choice for the roles that are not given: null leaves them out. */
export const toChoices = (roles: Roles, names: Cells, others?: null): ColumnChoices =>
  Object.fromEntries(
    columnRoles.flatMap((role): [Role, number | null][] => {
      const column = names.indexOf(roles[role] ?? '')
      return column >= 0 ? [[role, column]] : others === null ? [[role, null]] : []
    }),
  )
