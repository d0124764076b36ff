/** Classifies abbreviations by whether their full stop can also end a sentence. */

const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

/** These lead into a name or an example, so the sentence goes on whatever follows. */
const leading = words(`
  Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Rev Revd Fr Hon Rt Pres Gov Sen Rep Amb Supt Insp
  Gen Col Lt Lieut Maj Capt Cpt Sgt Cpl Pvt Adm Cmdr Brig Ste Mt Ft Wm Thos Geo Chas Jas Robt Benj
  mr mrs dr vs cf viz e.g i.e E.g I.e Cf
`)

/** These may also be the last word of a sentence. */
const trailing = words(`
  St ST Sts Jr Sr Esq Bart Inc Ltd Pte Pty Bhd Co Corp Bros Assn Assoc Dept Univ Inst Soc Coll Ave Blvd Rd Hwy Sq
  Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Tue Tues Thu Thur Thurs Fri
  Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Mont Neb Nev Okla Tenn Va Vt Wis Wyo
  Cir Civ Crim Supp Ed Eds Vol Vols Ph.D st jr inc ltd corp dept etc al ed eds edn vol vols pp approx ca est trans ibid var ft lb lbs oz
`)

/** These are abbreviations only before a number: "No. 5", but "No. He left." */
const numbering = words(
  'No Nos no nos Fig Figs fig figs Art art Sec sec Ch ch Chap chap Op op Ext ext Tel tel Temp temp Wt wt Ht ht',
)

export type Abbreviation = 'leading' | 'trailing' | 'numbering' | 'initial'

/** The kind of abbreviation that a word is, given without its last full stop. */
export function getAbbreviation(word: string): Abbreviation | undefined {
  if (leading.has(word)) return 'leading'
  if (trailing.has(word)) return 'trailing'
  if (numbering.has(word)) return 'numbering'
  if (/^(?=\p{Cased})\p{L}\p{M}*$/u.test(word)) return 'initial'
  if (/^(?:\p{L}{1,2}\.){1,6}\p{L}$/u.test(word)) return 'trailing'
  if (/^\p{Lu}{2,6}$/u.test(word) && leading.has(word.charAt(0) + word.slice(1).toLowerCase()))
    return 'leading'
  return undefined
}

/** The short words that a text repeatedly follows with a full stop in mid-sentence, as in "Edin., where". */
export function abbreviationsIn(text: string): ReadonlySet<string> {
  const once = new Set<string>()
  const twice = new Set<string>()
  for (const { index, 1: comma } of text.matchAll(/\.(?=[_*]?(?:([,;])|\s{1,2}[a-z]))/g)) {
    const word = /(?<![\p{L}'’])\p{L}\p{Ll}{1,5}$/u.exec(text.slice(Math.max(0, index - 8), index))?.[0]
    if (word && (comma || /^\p{Lu}/u.test(word))) (once.has(word) ? twice : once).add(word)
  }
  return twice
}
