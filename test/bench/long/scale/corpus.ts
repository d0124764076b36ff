/**
 * A corpus of any size from the real text of the data folder, which has under 100,000 sentences. Each file is a seeded
 * draw of real paragraphs, in which some names give way to new ones, made of the halves of two real names. The new
 * names follow Zipf's law, so that words and entities keep growing, and recur. A smaller corpus starts a larger one.
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { splitSentences } from '../../../../main/language/sentences.ts'
import { seededRandom, type Random } from '../../../../shared/random.ts'

const sentencesPerFile = 200
const filesPerFolder = 100
/** Of a file's distinct names. */
export const renamedShare = 0.4
/** In so many of its paragraphs, the dictionary opens the corpus as it is, so that the seeds occur at every size. */
const openingParagraphs = 60

export const capitalised = /\b[A-Z][A-Za-z]{3,}\b/g

function realText(dataFolder: string) {
  const read = (path: string, encoding: BufferEncoding = 'utf8') =>
    readFileSync(join(dataFolder, path), encoding).replaceAll('\r', '')
  const blocks = (text: string) => text.split(/\n{2,}/).map((block) => block.trim())
  const inFives = (sentences: readonly string[]) =>
    [...Map.groupBy(sentences, (_, index) => Math.floor(index / 5)).values()].map((five) => five.join(' '))
  const treebank = (path: string) => read(path).match(/(?<=^# text = ).*[.!?]$/gm) ?? []
  const tokens = (path: string) =>
    [...read(path).matchAll(/"tokens?": (\[".*?"\])(?=, "[ht]")/g)].map(
      ([, list]) => JSON.parse(list).join(' ') as string,
    )

  const dictionary = blocks(read('text/cousin-biographical-dictionary.latin1.txt', 'latin1'))
  const entries = dictionary.slice(dictionary.findIndex((block) => block.startsWith('ABBOTT, JACOB')))
  const paragraphs = [
    entries,
    blocks(read('text/austen-pride-and-prejudice.txt')),
    ['valid', 'test'].flatMap((part) =>
      read(`text/wikitext-2-${part}.txt`).replaceAll(' <unk>', '').split('\n'),
    ),
    inFives(['ud-english-ewt/en_ewt-ud-train.conllu', 'gum/gum-open-train.conllu'].flatMap(treebank)),
    inFives(
      ['fewrel/val_wiki.json', 'wiki80/wiki80_train_sample.jsonl', 'wiki80/wiki80_val.jsonl'].flatMap(tokens),
    ),
  ]
  return { entries, paragraphs: paragraphs.flat().filter(({ length }) => length > 80) }
}

/** Words that are never written in lower case. */
function namesIn(text: string): string[] {
  const common = new Set(text.match(/\b[a-z]+\b/g))
  return [...new Set(text.match(capitalised)?.map((word) => word.toLowerCase()))].filter(
    (word) => !common.has(word),
  )
}

/** Gives one name the same new name throughout a file. */
function renamer(names: readonly string[], isName: ReadonlySet<string>, random: Random) {
  function coin() {
    const own = seededRandom(Math.floor(10_000_000 ** random()))
    const [front, back] = [own(), own()].map((draw) => names[Math.floor(draw * names.length)])
    return front.slice(0, Math.ceil(front.length / 2)) + back.slice(Math.floor(back.length / 2))
  }
  const chosen = new Map<string, string>()
  return (word: string) => {
    const old = word.toLowerCase()
    if (!isName.has(old)) return word
    const name = chosen.get(old) ?? (random() < renamedShare ? coin() : old)
    chosen.set(old, name)
    if (name === old) return word
    return word === word.toUpperCase() ? name.toUpperCase() : name[0].toUpperCase() + name.slice(1)
  }
}

/** The texts of the files, which have about so many sentences in all. */
export function* textsOf(dataFolder: string, sentences: number): Generator<string> {
  const { entries, paragraphs } = realText(dataFolder)
  const lengths = paragraphs.map((paragraph) => splitSentences(paragraph).length)
  const names = namesIn(paragraphs.join(' '))
  const isName = new Set(names)
  const random = seededRandom(1)

  const opening = entries.slice(0, openingParagraphs).join('\n\n')
  yield opening
  for (let written = splitSentences(opening).length; written < sentences;) {
    const drawn: string[] = []
    for (const end = Math.min(written + sentencesPerFile, sentences); written < end;) {
      const index = Math.floor(random() * paragraphs.length)
      drawn.push(paragraphs[index].trim())
      written += lengths[index]
    }
    yield drawn.join('\n\n').replace(capitalised, renamer(names, isName, random))
  }
}

export function writeCorpus(folder: string, texts: Iterable<string>): void {
  let index = 0
  for (const text of texts) {
    const subfolder = join(folder, String(Math.floor(index / filesPerFolder)).padStart(3, '0'))
    mkdirSync(subfolder, { recursive: true })
    writeFileSync(join(subfolder, `${String(index++).padStart(5, '0')}.txt`), `${text}\n`)
  }
}
