/** Lists and objects that are written inside a string: as JSON, as Python prints them, or as linearised triples. */
import { limits } from '../../../../shared/limits.ts'

const pythonToken =
  /\s*(?:[ub]?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)|(True|False|None|true|false|null|nan|NaN)|(?:np\.)?(?:array|u?int\d+|float\d+|str_)(\()|,\s*dtype=[\w'<]+|([[\](){},:]))/gy
const constants: Readonly<Record<string, string>> = {
  True: 'true',
  true: 'true',
  False: 'false',
  false: 'false',
}
const escapes: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  f: '\f',
  '/': '/',
  "'": "'",
  '"': '"',
  '\\': '\\',
}

const unescape = (quoted: string) =>
  quoted
    .slice(1, -1)
    .replace(
      /\\(?:x([\da-f]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|(.))/g,
      (all, ...groups: (string | undefined)[]) => {
        const code = groups.slice(0, 3).find(Boolean)
        return code ? String.fromCodePoint(parseInt(code, 16)) : (escapes[groups[3] ?? ''] ?? all)
      },
    )

/** Rewrites a Python literal as JSON. NumPy wraps its arrays in a call, or prints them without commas. */
function toJson(python: string): string | undefined {
  const closers: string[] = []
  const json: string[] = []
  let [read, followsValue] = [0, false]
  for (const [all, quoted, number, constant, call, sign = ''] of python.matchAll(pythonToken)) {
    read += all.length
    const value = quoted
      ? JSON.stringify(unescape(quoted))
      : number
        ? String(Number(number))
        : constant && (constants[constant] ?? 'null')
    const opens = call !== undefined || /[[({]/.test(sign)
    if ((value || opens) && followsValue) json.push(',')
    if (value) json.push(value)
    else if (opens) {
      closers.push(call ? '' : sign === '{' ? '}' : ']')
      json.push(call ? '' : sign === '{' ? '{' : '[')
    } else if (sign === ':') json.push(JSON.stringify(json.pop()?.replace(/^"|"$/g, '')), ':')
    else if (/[\])}]/.test(sign)) json.push(closers.pop() ?? sign)
    if (closers.length > limits.jsonNesting) return undefined
    if (sign !== ',' && (value || opens || sign)) followsValue = !opens && sign !== ':'
  }
  return read === python.length ? json.join('') : undefined
}

/** Undefined unless the whole text is a list or an object. A language model may have put it in a code fence. */
export function parseLiteral(written: string): unknown {
  const text = written
    .trim()
    .replace(/^```\w*\s*|```$/g, '')
    .trim()
  if (!/^[[({]/.test(text)) return undefined
  try {
    const json = toJson(text)
    return json && /^[[{]/.test(json) ? (JSON.parse(json) as unknown) : undefined
  } catch {
    return undefined
  }
}

/** REBEL's notation: `<triplet> head <subj> tail <obj> relation`, with further tails for the same head. */
function parseTriplets(text: string) {
  const [before, ...triplets] = text.split('<triplet>')
  if (before?.trim() || triplets.length === 0) return undefined
  return triplets.flatMap((triplet) => {
    const [head = '', ...rest] = triplet.split('<subj>')
    return rest.map((part) => {
      const [tail = '', relation = ''] = part.split('<obj>')
      return { head: head.trim(), relation: relation.trim(), tail: tail.trim() }
    })
  })
}

/** `a | b | c`, as WebNLG has it, or `(a, b, c)`. Several may follow each other, on lines or after semicolons. */
function parseTriples(text: string) {
  const lines = text.trim().split(/\s*\n\s*|(?<=\))[,;]?\s*(?=\()/)
  const triples = lines.map((line) =>
    (/^\(.*\)$/.test(line) ? line.slice(1, -1).split(/[,;|]\s/) : line.split(' | ')).map((part) =>
      part.trim(),
    ),
  )
  return triples.every(({ length }) => length === 3) ? triples : undefined
}

/** `born_in: Ada, London; …`, as instruction data sets have it. */
function parseLabelledPairs(text: string) {
  const found = text.split('; ').map((part) => /^([a-z][a-z_/]*): ([^,]+), (.+)$/.exec(part))
  if (found.includes(null)) return undefined
  return found.map((match) => ({ relation: match?.[1], head: match?.[2], tail: match?.[3] }))
}

/** What a string stands for, if it is a literal or triples. A list of strings may hold a triple in each. */
export function parseCell(value: unknown): unknown {
  if (typeof value === 'string')
    return parseLiteral(value) ?? parseTriplets(value) ?? parseTriples(value) ?? parseLabelledPairs(value)
  if (!Array.isArray(value) || value.length === 0) return undefined
  const lists = value.map((item: unknown) => (typeof item === 'string' ? parseTriples(item) : undefined))
  return lists.includes(undefined) ? undefined : lists.flat()
}
