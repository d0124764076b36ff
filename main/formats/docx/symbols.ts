/** The Symbol font draws Greek letters and signs in the places of other characters: the "a" of "TNF-a" is an alpha. */

export const symbolFont = 'Symbol'

const written = 'abcdefghiklmnopqrstuwxyzABCDEFGHIKLMNOPQRSTUWXYZ£³´®¬±°»¢-'
const drawn = 'αβχδεφγηικλμνοπθρστυωξψζΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖ≤≥×→←±°≈′−'
const characters = new Map(Array.from(written, (character, at) => [character, drawn.charAt(at)]))

/** Word may add this to a character's code, which moves it into the private use area. */
const privateOffset = 0xf000

/** The character that the font draws, if it is one of the usual ones. */
export function readSymbol(character: string): string | undefined {
  if (character.length !== 1) return undefined
  const code = character.charCodeAt(0)
  return characters.get(code >= privateOffset ? String.fromCharCode(code - privateOffset) : character)
}
