/** Names each arc of a finished tree, left to right, by a linear classifier that sees the arc's family. */
import { argmax } from '../../math/arrays.ts'
import { combine, Features } from '../perceptron/features.ts'
import { score, type Weights } from '../perceptron/weights.ts'
import { bucket } from './move-features.ts'
import { noTag } from './tagger.ts'
import type { Tree } from './transitions.ts'
import { dependentsOf } from './trees.ts'
import { noWord, type Word } from './words.ts'

/** Relatives further out than this say little, and a list may have hundreds. */
const nearestRelatives = 6

const functionTags = new Set(['ADP', 'SCONJ', 'PART', 'CCONJ', 'AUX', 'PUNCT', 'DET'])

/** Gives the features of the arc to a word. `labels` holds those of the words before it. */
export function arcFeatures(words: readonly Word[], { heads, tags }: Tree) {
  const dependents = dependentsOf(heads)
  const wordAt = (i: number) => (i >= 0 && i < words.length ? words[i]! : noWord)
  const tagAt = (i: number) => (i >= 0 && i < words.length ? tags[i]! : noTag)
  /** A function word is known by its text, any other by its tag. */
  const signs = words.map(({ text }, i) => (functionTags.has(tags[i]!.upos) ? text : tags[i]!.fine))
  const markers = dependents.map((own, i) => {
    const marker = own.find((j) => j < i && functionTags.has(tags[j]!.upos) && tags[j]!.upos !== 'PUNCT')
    return marker === undefined ? 0 : signs[marker]!
  })

  return (f: Features, labels: readonly number[], i: number): Features => {
    const h = heads[i]!
    const [word, head] = [wordAt(i), wordAt(h)]
    const [tag, headTag] = [tagAt(i), tagAt(h)]
    const side = Number(i < h)
    const arc = combine(combine(tag.coarse, headTag.coarse), side)
    const marker = markers[i]!
    const family = dependents[h]!
    const place = family.indexOf(i)
    const elder = place > 0 ? labels[family[place - 1]!]! + 1 : 0
    const younger = family[place + 1] ?? -1
    const own = dependents[i]!.slice(0, nearestRelatives).map((j) => combine(signs[j]!, Number(j < i)))
    const siblings = family
      .slice(Math.max(0, place - nearestRelatives), place + nearestRelatives)
      .filter((j) => j !== i)
      .map((j) => combine(combine(signs[j]!, markers[j]!), Number(j < i) + Number(j < h) * 2))

    f.clear().add(arc)
    f.add(word.text, side)
    f.add(word.text, arc)
    f.add(head.text, arc)
    f.add(word.text, head.text, side)
    f.add(tag.fine, side)
    f.add(headTag.fine, side)
    f.add(tag.fine, headTag.fine, side)
    f.add(word.text, headTag.fine, side)
    f.add(arc, bucket(Math.abs(i - h)))
    f.add(arc, word.shape, head.shape)
    f.add(arc, word.sense)
    f.add(arc, head.sense)
    f.add(arc, word.sense, head.sense)
    f.add(arc, word.classes)
    f.add(arc, word.suffixes[2])
    f.add(marker, side)
    f.add(marker, arc)
    f.add(marker, tag.fine, headTag.fine)
    f.add(marker, head.text, side)
    f.add(marker, word.text, side)
    f.add(arc, markers[h])
    f.add(arc, tagAt(heads[h]!).coarse)
    f.add(arc, h < i && heads[h]! >= 0 ? labels[h]! + 1 : 0)
    f.add(arc, elder)
    f.add(arc, younger < 0 ? 0 : signs[younger], younger < 0 ? 0 : markers[younger], Number(younger < h))
    f.add(arc, head.text, tagAt(younger).coarse)
    f.add(arc, wordAt(i - 1).text)
    f.add(arc, wordAt(i + 1).text)
    f.add(tag.fine, tagAt(i - 1).fine, tagAt(i + 1).fine)
    f.addEach(own, arc)
    f.addEach(own)
    f.addEach(siblings, arc)
    f.addEach(
      dependents[i]!.filter((j) => j < i).map((j) => labels[j]!),
      arc,
    )
    f.addEach(
      family.slice(Math.max(0, place - nearestRelatives), place).map((j) => labels[j]!),
      arc,
    )
    return f
  }
}

const features = new Features()

export function labelArcs(weights: Weights, words: readonly Word[], tree: Tree): string[] {
  const featuresOf = arcFeatures(words, tree)
  const scores = new Float64Array(weights.labels.length)
  const labels: number[] = []
  tree.heads.forEach((head, i) => {
    labels.push(head < 0 ? -1 : argmax(score(weights, featuresOf(features, labels, i), scores)))
  })
  return labels.map((label) => weights.labels[label] ?? 'root')
}
